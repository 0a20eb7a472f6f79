/* The runtime's public API. A generated header includes it. */
#ifndef RIGC_H
#define RIGC_H

#include "rigc_core.h"

/* The engine layer: what a game needs around a pose. Firmware defines RIG_CORE_ONLY to do without it. */
#ifndef RIG_CORE_ONLY
#include "rigc_engine.h"
#include "rigc_ground.h"
#include "rigc_instance.h"
#include "rigc_link.h"
#include "rigc_parts.h"
#include "rigc_sequence.h"
#include "rigc_skeleton.h"
#include "rigc_variant.h"
#endif

#endif
