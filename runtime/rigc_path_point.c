#include "rigc_path_lookup.h"

void rig_path_point(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_path_spot spot;
    rig_path_look_up(table, rig_path_fraction(table, in[0]), &spot);
    rig_path_put_point(out, &spot);
}
