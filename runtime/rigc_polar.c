/* One-sided Jacobi: plane rotations V make the columns of M V orthogonal. With those columns normalised to U,
 * the rotation is U V^T. */
#include "rigc_polar.h"

#include "rigc_math.h"

enum { SWEEPS = 6 }; /* convergence is quadratic; double needs five */

/* Against the largest entry, a squared length below this counts as 0. */
#define POLAR_NEGLIGIBLE RIG_R(1e-14)

static rig_real dot3(const rig_real *a, const rig_real *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const rig_real *a, const rig_real *b, rig_real *out) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static bool normalise(rig_real *v) {
    const rig_real square = dot3(v, v);
    if (!(square > POLAR_NEGLIGIBLE)) return false;
    const rig_real factor = 1 / rig_sqrt(square);
    for (int i = 0; i < 3; i++)
        v[i] *= factor;
    return true;
}

static void turn_pair(rig_real *a, rig_real *b, rig_real cosine, rig_real sine) {
    for (int i = 0; i < 3; i++) {
        const rig_real turned = cosine * a[i] - sine * b[i];
        b[i] = sine * a[i] + cosine * b[i];
        a[i] = turned;
    }
}

static void make_pair_orthogonal(rig_real u[3][3], rig_real v[3][3], int a, int b) {
    const rig_real rise = 2 * dot3(u[a], u[b]), run = dot3(u[b], u[b]) - dot3(u[a], u[a]);
    if (!(rig_abs(rise) > POLAR_NEGLIGIBLE)) return;
    const rig_real tangent = (run < 0 ? -rise : rise) / (rig_abs(run) + rig_sqrt(run * run + rise * rise));
    const rig_real cosine = 1 / rig_sqrt(1 + tangent * tangent);
    turn_pair(u[a], u[b], cosine, cosine * tangent);
    turn_pair(v[a], v[b], cosine, cosine * tangent);
}

/* Makes orthogonal columns orthonormal. One that has no length takes its direction from the others. */
static void complete_basis(rig_real u[3][3]) {
    int first = 0;
    for (int i = 1; i < 3; i++)
        if (dot3(u[i], u[i]) > dot3(u[first], u[first])) first = i;
    if (!normalise(u[first])) u[first][first] = 1;

    rig_real *second = u[(first + 1) % 3], *third = u[(first + 2) % 3];
    if (!normalise(second)) {
        const bool along_z = rig_abs(u[first][2]) > RIG_R(0.5);
        const rig_real aside[3] = {0, along_z ? 1 : 0, along_z ? 0 : 1};
        cross(normalise(third) ? third : aside, u[first], second);
        normalise(second);
    }
    if (!normalise(third)) cross(u[first], second, third);
}

void rig_solve_polar(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_real u[3][3], v[3][3], normal[3], largest = 0;
    (void)table;
    for (int i = 0; i < 9; i++)
        largest = rig_max(largest, rig_abs(in[i]));
    for (int i = 0; i < 9; i++) {
        u[i / 3][i % 3] = largest > 0 ? rig_finite(in[i] / largest) : 0;
        v[i / 3][i % 3] = i / 3 == i % 3 ? 1 : 0;
    }

    for (int step = 0; step < 3 * SWEEPS; step++)
        make_pair_orthogonal(u, v, step % 3, (step + 1) % 3);
    complete_basis(u);

    cross(u[0], u[1], normal);
    const rig_real sign = dot3(normal, u[2]) < 0 ? -1 : 1;
    for (int i = 0; i < 9; i++)
        out[i] = sign * (u[0][i % 3] * v[0][i / 3] + u[1][i % 3] * v[1][i / 3] + u[2][i % 3] * v[2][i / 3]);
}
