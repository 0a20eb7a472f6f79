#include "rigc_path_links.h"

void rig_path_followers(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_path_lay_followers(rig_path_find_lanes, table, table, in, out);
}
