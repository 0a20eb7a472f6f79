// Names the generated code under test. ASSET is its prefix, and its header comes in through -include.
#ifndef BENCH_CONTESTANTS_GENERATED_H
#define BENCH_CONTESTANTS_GENERATED_H

#include "contestant.h"
#include "rigc.h"

#define JOIN_EXPANDED(prefix, suffix) prefix##suffix
#define JOIN(prefix, suffix) JOIN_EXPANDED(prefix, suffix)
#define OF_ASSET(suffix) JOIN(ASSET, suffix)

static inline Rigid widen(rig_rigid a) {
    return (Rigid){{{a.q.x, a.q.y, a.q.z}, a.q.w}, {a.t.x, a.t.y, a.t.z}};
}

#endif
