/* Internal. The loops over a path's links, for either kind of path. rigc_path.h describes their tables. */
#ifndef RIGC_PATH_LINKS_H
#define RIGC_PATH_LINKS_H

#include "rigc_affine.h"
#include "rigc_path_lookup.h"

/* Most carriers are not turned. */
RIG_PRIMITIVE void rig_path_put_link(const rig_real *carrier, rig_rigid frame, const rig_real *own,
                                     rig_real *out) {
    rig_rigid link = rig_rigid_mul(frame, rig_path_rigid(own));
    if (carrier[0] != 0 || carrier[1] != 0 || carrier[2] != 0)
        link = rig_rigid_mul(rig_path_rigid(carrier), link);
    else
        link.t = rig_vec3_add(link.t, rig_path_vec3(carrier + 4));
    rig_path_put(out, link);
}

/* On a closed path, `lead` and `ahead` are both within 0..1. */
RIG_PRIMITIVE rig_real rig_path_ahead(const rig_real *table, rig_real lead, rig_real ahead) {
    const rig_real fraction = lead + ahead;
    return fraction - (fraction > 1 ? table[RIG_PATH_IS_CLOSED] : 0);
}

RIG_PRIMITIVE void rig_path_lay_followers(rig_path_finder *find, const void *path, const rig_real *table,
                                          const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const int count = (int)*row++;
    const rig_real lead = rig_path_fraction(table, in[0]);
    for (int i = 0; i < count; i++, row += 1 + RIG_PATH_RIGID_SIZE, out += RIG_PATH_RIGID_SIZE) {
        rig_path_spot spot;
        find(path, rig_path_ahead(table, lead, row[0]), &spot);
        rig_path_put_link(in + 1, spot.frame, row + 1, out);
    }
}

/* The rotation whose Z is along `normal`, and whose X is as near to `edge` as that allows. */
RIG_PRIMITIVE rig_quat rig_path_facing(rig_vec3 normal, rig_vec3 edge) {
    const rig_real half = RIG_R(0.70710678118654752);
    rig_affine frame;
    frame.x = edge;
    frame.y = normal;
    frame.z = rig_vec3_cross(edge, normal);
    return rig_quat_mul(rig_affine_orientation(&frame), rig_quat_make(-half, 0, 0, half));
}

/* `per_distance` turns the table's distances into fractions. */
RIG_PRIMITIVE void rig_path_lay_faces(rig_path_finder *find, const void *path, rig_real per_distance,
                                      const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const int count = (int)*row++;
    const bool uses_radius = *row++ != 0;
    const rig_real lead = rig_path_fraction(table, in[2] * per_distance);

    /* the last two look-ups: a quad has two distances, and shares one with the next */
    rig_real distances[2] = {0, 0};
    rig_path_spot spots[2];
    int found = 0;
    for (int i = 0; i < count; i++, out += RIG_PATH_RIGID_SIZE) {
        const rig_real *own = row;
        const int corners = (int)row[RIG_PATH_RIGID_SIZE];
        rig_vec3 first = rig_vec3_make(0, 0, 0), edge = first, last = first, sum = first, normal = first;
        row += RIG_PATH_RIGID_SIZE + 1;
        for (int k = 0; k < corners; k++, row += 3) {
            int slot = distances[0] != row[2];
            if (slot >= found || distances[slot] != row[2]) {
                slot = found++ % 2;
                distances[slot] = row[2];
                find(path, rig_path_fraction(table, lead + row[2] * per_distance), &spots[slot]);
            }
            const rig_real size = uses_radius ? spots[slot].radius : 1;
            const rig_vec3 across = rig_vec3_make(size * (row[0] + in[0]), size * (row[1] + in[1]), 0);
            const rig_vec3 at = rig_rigid_apply(spots[slot].frame, across);
            if (k == 0) first = at;
            const rig_vec3 spoke = rig_vec3_sub(at, first);
            if (k == 1) edge = spoke;
            normal = rig_vec3_add(normal, rig_vec3_cross(last, spoke));
            sum = rig_vec3_add(sum, spoke);
            last = spoke;
        }
        const rig_vec3 middle = rig_vec3_add(first, rig_vec3_scale(sum, 1 / (rig_real)corners));
        rig_path_put_link(in + 3, rig_rigid_make(rig_path_facing(normal, edge), middle), own, out);
    }
}

#endif
