#include "rigc_affine.h"
#include "rigc_path_lookup.h"

/* The last two look-ups. A quad has two fractions, and shares one with the next. */
typedef struct {
    rig_real fractions[2];
    rig_path_spot spots[2];
    int filled;
} recent_spots;

static const rig_path_spot *spot_at(const rig_real *table, recent_spots *recent, rig_real fraction) {
    for (int i = 0; i < 2 && i < recent->filled; i++)
        if (recent->fractions[i] == fraction) return &recent->spots[i];
    const int oldest = recent->filled++ % 2;
    recent->fractions[oldest] = fraction;
    rig_path_look_up(table, rig_path_fraction(table, fraction), &recent->spots[oldest]);
    return &recent->spots[oldest];
}

static rig_vec3 bent_corner(const rig_real *table, recent_spots *recent, rig_vec3 corner, bool uses_radius) {
    const rig_path_spot *spot = spot_at(table, recent, corner.z);
    const rig_real size = uses_radius ? spot->radius : 1;
    return rig_rigid_apply(spot->frame, rig_vec3_make(size * corner.x, size * corner.y, 0));
}

/* The rotation whose Z is along `normal`, and whose X is as near to `edge` as that allows. */
static rig_quat face_turn(rig_vec3 normal, rig_vec3 edge) {
    const rig_real half = RIG_R(0.70710678118654752);
    rig_affine frame;
    frame.x = edge;
    frame.y = normal;
    frame.z = rig_vec3_cross(edge, normal);
    return rig_quat_mul(rig_affine_orientation(&frame), rig_quat_make(-half, 0, 0, half));
}

void rig_path_faces(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const int count = (int)*row++;
    const bool uses_radius = *row++ != 0;
    const rig_vec3 shift = rig_vec3_make(in[0], in[1], rig_path_fraction(table, in[2]));
    recent_spots recent;
    recent.filled = 0;
    for (int i = 0; i < count; i++, out += RIG_PATH_RIGID_SIZE) {
        const rig_real *own = row;
        const int corners = (int)row[RIG_PATH_RIGID_SIZE];
        rig_vec3 first = rig_vec3_make(0, 0, 0), edge = first, last = first, sum = first, normal = first;
        row += RIG_PATH_RIGID_SIZE + 1;
        for (int k = 0; k < corners; k++, row += 3) {
            const rig_vec3 at =
                bent_corner(table, &recent, rig_vec3_add(rig_path_vec3(row), shift), uses_radius);
            if (k == 0) first = at;
            const rig_vec3 spoke = rig_vec3_sub(at, first);
            if (k == 1) edge = spoke;
            normal = rig_vec3_add(normal, rig_vec3_cross(last, spoke));
            sum = rig_vec3_add(sum, spoke);
            last = spoke;
        }
        const rig_vec3 middle = rig_vec3_add(first, rig_vec3_scale(sum, 1 / (rig_real)corners));
        const rig_rigid link =
            rig_rigid_mul(rig_rigid_make(face_turn(normal, edge), middle), rig_path_rigid(own));
        rig_path_put(out, rig_rigid_mul(rig_path_rigid(in + 3), link));
    }
}
