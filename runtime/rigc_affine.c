#include "rigc_affine.h"

#include "rigc_math.h"

/* A squared length or a volume below this counts as none. */
#define NEGLIGIBLE_SIZE RIG_R(1e-30)

rig_real rig_vec3_length(rig_vec3 v) {
    return rig_sqrt(rig_vec3_dot(v, v));
}

static rig_vec3 load_column(const rig_real *top) {
    return rig_vec3_make(top[0], top[4], top[8]);
}

void rig_affine_load(rig_affine *out, const rig_real *matrix) {
    out->x = load_column(matrix);
    out->y = load_column(matrix + 1);
    out->z = load_column(matrix + 2);
    out->origin = load_column(matrix + 3);
}

static void store_column(rig_real *top, rig_vec3 column) {
    top[0] = column.x;
    top[4] = column.y;
    top[8] = column.z;
}

void rig_affine_store(rig_real *matrix, const rig_affine *a) {
    store_column(matrix, a->x);
    store_column(matrix + 1, a->y);
    store_column(matrix + 2, a->z);
    store_column(matrix + 3, a->origin);
}

void rig_affine_set(rig_affine *out, rig_quat rotation, rig_vec3 origin) {
    const rig_real x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    out->x = rig_vec3_make(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
    out->y = rig_vec3_make(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
    out->z = rig_vec3_make(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y));
    out->origin = origin;
}

void rig_affine_mul(rig_affine *out, const rig_affine *a, const rig_affine *b) {
    const rig_vec3 x = rig_affine_turn(a, b->x), y = rig_affine_turn(a, b->y), z = rig_affine_turn(a, b->z);
    const rig_vec3 origin = rig_affine_apply(a, b->origin);
    out->x = x;
    out->y = y;
    out->z = z;
    out->origin = origin;
}

bool rig_affine_invert(rig_affine *out, const rig_affine *a) {
    const rig_real volume = rig_affine_volume(a);
    if (rig_abs(volume) < NEGLIGIBLE_SIZE) return false;

    const rig_vec3 top = rig_vec3_scale(rig_vec3_cross(a->y, a->z), 1 / volume);
    const rig_vec3 middle = rig_vec3_scale(rig_vec3_cross(a->z, a->x), 1 / volume);
    const rig_vec3 bottom = rig_vec3_scale(rig_vec3_cross(a->x, a->y), 1 / volume);
    out->x = rig_vec3_make(top.x, middle.x, bottom.x);
    out->y = rig_vec3_make(top.y, middle.y, bottom.y);
    out->z = rig_vec3_make(top.z, middle.z, bottom.z);
    out->origin = rig_vec3_scale(rig_affine_turn(out, a->origin), -1);
    return true;
}

static bool has_length(rig_vec3 v) {
    return rig_vec3_dot(v, v) > NEGLIGIBLE_SIZE;
}

static rig_vec3 unit(rig_vec3 v) {
    return rig_vec3_scale(v, 1 / rig_vec3_length(v));
}

/* Builds on the largest of the four components, which keeps the others accurate. */
static rig_quat quat_from_axes(rig_vec3 x, rig_vec3 y, rig_vec3 z) {
    rig_quat q;
    if (z.z < 0) {
        q = x.x > y.y ? rig_quat_make(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y)
                      : rig_quat_make(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z);
    } else {
        q = x.x < -y.y ? rig_quat_make(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x)
                       : rig_quat_make(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
    }
    const rig_real shrink = 1 / rig_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return rig_quat_make(q.x * shrink, q.y * shrink, q.z * shrink, q.w * shrink);
}

rig_quat rig_affine_orientation(const rig_affine *a) {
    rig_vec3 y = has_length(a->y) ? a->y : rig_vec3_cross(a->z, a->x);
    y = has_length(y) ? unit(y) : rig_vec3_make(0, 1, 0);

    rig_vec3 z = rig_vec3_cross(a->x, y);
    if (!has_length(z)) z = rig_vec3_cross(rig_vec3_cross(y, a->z), y);
    if (!has_length(z)) z = rig_vec3_make(0, -y.z, y.y);
    z = has_length(z) ? unit(z) : rig_vec3_make(0, 0, 1);
    return quat_from_axes(rig_vec3_cross(y, z), y, z);
}
