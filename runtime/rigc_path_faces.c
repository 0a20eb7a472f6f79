#include "rigc_path_links.h"

void rig_path_faces(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_path_lay_faces(rig_path_find_lanes, table, 1, table, in, out);
}
