#include "rigc_ik_sdls.h"

#include "rigc_math.h"

/* The paper's gamma max, and the share of each step that Blender takes. */
#define LARGEST_STEP (RIG_PI / 4)
#define STEP_SHARE RIG_R(0.8)

/* A direction with a singular value below the root of NEGLIGIBLE moves nothing. Two rows count as
 * orthogonal when their squared cosine is below ORTHOGONAL. */
#ifdef RIG_FLOAT
#define NEGLIGIBLE RIG_R(1e-13)
#define ORTHOGONAL RIG_R(1e-13)
#else
#define NEGLIGIBLE RIG_R(1e-20)
#define ORTHOGONAL RIG_R(1e-22)
#endif

enum { MOST_SWEEPS = 12 };

/* Loops here store their zeros through rig_opaque, or compilers would turn them into calls to memset. */

static rig_real dot(const rig_real *a, const rig_real *b, int count) {
    rig_real sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* The paper's rho: how far a unit step of each column moves all the vectors together. */
static void measure_leverage(const rig_sdls *system) {
    for (int column = 0; column < system->columns; column++) {
        system->leverage[column] = rig_opaque(0);
        for (int row = 0; row < system->rows; row += 3) {
            const rig_real x = rig_sdls_row(system, row)[column], y = rig_sdls_row(system, row + 1)[column];
            const rig_real z = rig_sdls_row(system, row + 2)[column];
            system->leverage[column] += rig_sqrt(x * x + y * y + z * z);
        }
    }
}

/* Rotates two whole rows until their Jacobian parts are orthogonal. False if they already were. */
static bool separate(const rig_sdls *system, rig_real *a, rig_real *b) {
    const rig_real aa = dot(a, a, system->columns), bb = dot(b, b, system->columns);
    const rig_real ab = dot(a, b, system->columns), gap = (bb - aa) / 2;
    if (aa < NEGLIGIBLE || bb < NEGLIGIBLE || ab * ab <= ORTHOGONAL * aa * bb) return false;

    const rig_real tangent = (gap < 0 ? -ab : ab) / (rig_abs(gap) + rig_sqrt(gap * gap + ab * ab));
    const rig_real cosine = 1 / rig_sqrt(1 + tangent * tangent), sine = cosine * tangent;
    for (int i = 0; i < system->columns + 1 + system->rows; i++) {
        const rig_real first = a[i], second = b[i];
        a[i] = cosine * first - sine * second;
        b[i] = sine * first + cosine * second;
    }
    return true;
}

/* The singular value decomposition, by one-sided Jacobi rotations of [J | error | identity].
 * Row i becomes [sigma_i * v_i | u_i . error | u_i]. */
static void decompose(const rig_sdls *system) {
    bool turned = true;
    for (int row = 0; row < system->rows; row++)
        for (int i = 0; i < system->rows; i++)
            rig_sdls_row(system, row)[system->columns + 1 + i] = rig_opaque(i == row ? 1 : 0);
    for (int sweep = 0; turned && sweep < MOST_SWEEPS; sweep++) {
        turned = false;
        for (int a = 1; a < system->rows; a++)
            for (int b = 0; b < a; b++)
                if (separate(system, rig_sdls_row(system, a), rig_sdls_row(system, b))) turned = true;
    }
}

/* Adds the step along one singular direction. It is damped by how much the columns work against each
 * other: the motion that results, over the motion that they would cause one by one. */
static void add_direction(const rig_sdls *system, const rig_real *row) {
    const rig_real sigma_squared = dot(row, row, system->columns), *u = row + system->columns + 1;
    if (sigma_squared < NEGLIGIBLE) return;

    const rig_real amount = row[system->columns] / sigma_squared;
    rig_real result = 0, effort = 0, largest = 0;
    for (int i = 0; i < system->rows; i += 3)
        result += rig_sqrt(dot(u + i, u + i, 3));
    for (int i = 0; i < system->columns; i++) {
        effort += rig_abs(row[i]) * system->leverage[i];
        largest = rig_max(largest, rig_abs(row[i] * amount) * rig_sqrt(system->mobility[i]));
    }

    const rig_real bound = LARGEST_STEP * rig_min(1, result * sigma_squared / effort);
    const rig_real damping = largest > bound ? bound / largest : 1;
    for (int i = 0; i < system->columns; i++)
        system->step[i] += STEP_SHARE * rig_min(damping, system->mobility[i]) * row[i] * amount;
}

void rig_sdls_solve(const rig_sdls *system) {
    rig_real largest = 0;
    measure_leverage(system);
    decompose(system);
    for (int i = 0; i < system->columns; i++)
        system->step[i] = rig_opaque(0);
    for (int row = 0; row < system->rows; row++)
        add_direction(system, rig_sdls_row(system, row));

    for (int i = 0; i < system->columns; i++)
        largest = rig_max(largest, rig_abs(system->step[i]));
    if (largest <= LARGEST_STEP) return;
    for (int i = 0; i < system->columns; i++)
        system->step[i] *= LARGEST_STEP / (LARGEST_STEP + largest);
}
