#include "rigc_euler.h"

#include "rigc_math.h"

enum { XX, XY, XZ, YX, YY, YZ, ZX, ZY, ZZ, MATRIX_SIZE };

static const rig_real no_turn[3] = {0, 0, 0};

static rig_real half_turn_from(rig_real angle) {
    return angle >= 0 ? angle - RIG_PI : angle + RIG_PI;
}

/* The other angles of the same rotation. */
static void flip(const rig_real *angles, rig_real *other) {
    other[0] = half_turn_from(angles[0]);
    other[1] = half_turn_from(-angles[1]);
    other[2] = half_turn_from(angles[2]);
}

static void lock_gimbal(rig_real x, rig_real *first, rig_real *second) {
    first[0] = second[0] = x;
    second[1] = first[1];
    first[2] = second[2] = 0;
}

static void find_both(const rig_real *table, const rig_real *m, rig_real *first, rig_real *second) {
    const rig_real cos_y = rig_sqrt(m[XX] * m[XX] + m[XY] * m[XY]);
    first[1] = rig_atan2(-m[XZ], cos_y);
    if (cos_y > table[RIG_EULER_GIMBAL_COSINE]) {
        first[0] = rig_atan2(m[YZ], m[ZZ]);
        first[2] = rig_atan2(m[XY], m[XX]);
        flip(first, second);
    } else {
        lock_gimbal(rig_atan2(-m[ZY], m[YY]), first, second);
    }
}

static void find_both_of_angles(const rig_real *table, const rig_real *in, rig_real *first,
                                rig_real *second) {
    const rig_real from_lock = RIG_PI / 2 - rig_abs(in[1]);
    rig_real *same = from_lock < 0 ? second : first;
    for (int i = 0; i < 3; i++)
        same[i] = in[i];
    flip(in, from_lock < 0 ? first : second);
    if (rig_abs(from_lock) > table[RIG_EULER_GIMBAL_COSINE]) return;

    const rig_real x = in[1] > 0 ? in[0] - in[2] : in[0] + in[2];
    lock_gimbal(x > RIG_PI ? x - 2 * RIG_PI : x < -RIG_PI ? x + 2 * RIG_PI : x, first, second);
}

static rig_real distance(const rig_real *a, const rig_real *b) {
    return rig_abs(a[0] - b[0]) + rig_abs(a[1] - b[1]) + rig_abs(a[2] - b[2]);
}

static void keep_nearer(const rig_real *first, const rig_real *second, const rig_real *reference,
                        rig_real *out) {
    const rig_real *nearer = distance(second, reference) < distance(first, reference) ? second : first;
    for (int i = 0; i < 3; i++)
        out[i] = nearer[i];
}

static void unwrap(const rig_real *table, rig_real *angles, const rig_real *reference) {
    const rig_real lone_from = RIG_R(3.2), near_within = RIG_R(1.6);
    rig_real gap[3];
    for (int i = 0; i < 3; i++) {
        if (rig_abs(angles[i] - reference[i]) > table[RIG_EULER_ALWAYS_UNWRAP])
            angles[i] = reference[i] + rig_wrap_angle(angles[i] - reference[i]);
        gap[i] = rig_abs(angles[i] - reference[i]);
    }

    /* an angle that alone is far off moves too */
    for (int i = 0; i < 3; i++)
        if (gap[i] > lone_from && gap[(i + 1) % 3] < near_within && gap[(i + 2) % 3] < near_within)
            angles[i] += angles[i] > reference[i] ? -2 * RIG_PI : 2 * RIG_PI;
}

void rig_solve_euler(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_real first[3], second[3];
    find_both(table, in, first, second);
    keep_nearer(first, second, no_turn, out);
}

/* In Blender rounding gives a half turn its sign, and so can decide between the solutions. Taking the far
 * side makes one with half turns win only where it always does. */
static void put_half_turns_afar(rig_real *angles, const rig_real *reference) {
    const rig_real rounding = RIG_R(1e-6);
    for (int i = 0; i < 3; i++)
        if (rig_abs(angles[i]) >= RIG_PI - rounding && angles[i] * reference[i] > 0)
            angles[i] += angles[i] > 0 ? -2 * RIG_PI : 2 * RIG_PI;
}

static void choose_near(const rig_real *table, rig_real *first, rig_real *second, const rig_real *reference,
                        rig_real *out) {
    put_half_turns_afar(first, reference);
    put_half_turns_afar(second, reference);
    unwrap(table, first, reference);
    unwrap(table, second, reference);
    keep_nearer(first, second, reference, out);
}

void rig_solve_euler_near(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_real first[3], second[3];
    find_both(table, in, first, second);
    choose_near(table, first, second, in + MATRIX_SIZE, out);
}

void rig_solve_euler_of_angles(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_real first[3], second[3];
    find_both_of_angles(table, in, first, second);
    choose_near(table, first, second, in + 3, out);
}

void rig_solve_euler_unwrap(const rig_real *table, const rig_real *in, rig_real *out) {
    for (int i = 0; i < 3; i++)
        out[i] = in[i];
    unwrap(table, out, in + 3);
}
