#include "rigc_path_lookup.h"

void rig_path_followers(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const int count = (int)*row++;
    const rig_real lead = rig_path_fraction(table, in[0]);
    const rig_real lap = table[RIG_PATH_IS_CLOSED];
    const rig_rigid carrier = rig_path_rigid(in + 1);
    const bool is_carried = carrier.q.x != 0 || carrier.q.y != 0 || carrier.q.z != 0;
    for (int i = 0; i < count; i++, row += 1 + RIG_PATH_RIGID_SIZE, out += RIG_PATH_RIGID_SIZE) {
        const rig_real fraction = lead + row[0]; /* on a closed path both are within 0..1 */
        rig_path_spot spot;
        rig_path_look_up(table, fraction - (fraction > 1 ? lap : 0), &spot);
        rig_rigid link = rig_rigid_mul(spot.frame, rig_path_rigid(row + 1));
        if (is_carried)
            link = rig_rigid_mul(carrier, link);
        else
            link.t = rig_vec3_add(link.t, carrier.t);
        rig_path_put(out, link);
    }
}
