#include "geometry/snap.h"

#include <math.h>

// No number moves by more than one cell.
static const double CELL = 1.5e-6;

// Blender's rest frames can be skewed by 1e-4. Straightening one must not move a point by more than this.
static const double STRAIGHTENING_BUDGET_M = 1e-5;

static size_t first_slot(const SnapTable *table, double size, int cell_offset) {
    uint64_t cell = (uint64_t)(size / CELL) + (uint64_t)cell_offset;
    return (size_t)((cell * 0x9e3779b97f4a7c15U) >> 32) & (table->capacity - 1);
}

static void insert(SnapTable *table, double size) {
    size_t at = first_slot(table, size, 0);
    while (table->sizes[at] != 0)
        at = (at + 1) & (table->capacity - 1);
    table->sizes[at] = size;
    table->count++;
}

static void make_room(SnapTable *table, Arena *arena) {
    if (table->count * 2 < table->capacity) return;
    SnapTable old = *table;
    *table = (SnapTable){.capacity = old.capacity ? old.capacity * 4 : 512};
    table->sizes = ARENA_NEW(arena, double, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.sizes[i] != 0) insert(table, old.sizes[i]);
}

static double snapped(SnapTable *table, Arena *arena, double number, double tolerance) {
    double size = fabs(number);
    if (size <= tolerance) return 0;
    if (!(size < 1e6) || tolerance < CELL / 1000) return number;
    make_room(table, arena);
    for (int offset = -1; offset <= 1; offset++)
        for (size_t at = first_slot(table, size, offset); table->sizes[at] != 0;
             at = (at + 1) & (table->capacity - 1))
            if (fabs(table->sizes[at] - size) <= tolerance) return copysign(table->sizes[at], number);
    insert(table, size);
    return number;
}

Vec3 snap_point(Snapper *snapper, Vec3 point) {
    double at[3];
    if (!vec_is_const(snapper->ir, point, at)) return point;
    double tolerance = fmin(CELL, 3e-7 * fmax(fabs(at[0]), fmax(fabs(at[1]), fabs(at[2]))));
    for (int i = 0; i < 3; i++)
        at[i] = snapped(&snapper->positions, snapper->arena, at[i], tolerance);
    return vec_const(snapper->ir, at);
}

// Reads a constant basis into unit axes and their lengths. False if an axis vanishes.
static bool split_axes(const Ir *ir, Mat3 basis, double axis[3][3], double length[3]) {
    for (int i = 0; i < 3; i++) {
        if (!vec_is_const(ir, basis.axis[i], axis[i])) return false;
        length[i] = sqrt(axis[i][0] * axis[i][0] + axis[i][1] * axis[i][1] + axis[i][2] * axis[i][2]);
        if (!(length[i] > 1e-15 && length[i] < 1e15)) return false;
        for (int row = 0; row < 3; row++)
            axis[i][row] /= length[i];
    }
    return true;
}

// How far a basis may be from a rotation and still be taken for one.
static double allowed_skew(const Snapper *snapper, Mat3 basis) {
    bool typed_by_hand = true;
    for (int i = 0; i < 9; i++) {
        double scaled = ir_range(snapper->ir, basis.axis[i / 3].e[i % 3]).low * 1e5;
        typed_by_hand &= fabs(scaled - floor(scaled + 0.5)) < 1e-9;
    }
    if (typed_by_hand) return 2e-3;
    return fmax(AXIS_NOISE, fmin(STRAIGHTENING_BUDGET_M / snapper->extent, 1e-5));
}

static Mat3 snap_basis(Snapper *snapper, Mat3 basis) {
    Ir *ir = snapper->ir;
    double axis[3][3], length[3], skew = allowed_skew(snapper, basis);
    if (!split_axes(ir, basis, axis, length)) return basis;
    for (int i = 0; i < 3; i++) {
        const double *a = axis[i], *b = axis[(i + 1) % 3];
        if (fabs(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) > skew) return basis;
    }

    Mat3 unit;
    Vec3 scale;
    for (int i = 0; i < 3; i++) {
        bool along_an_axis = false;
        for (int row = 0; row < 3; row++)
            along_an_axis |= fabs(axis[i][row]) == 1;
        double noise = along_an_axis ? AXIS_NOISE : skew;
        if (fabs(length[i] - 1) <= noise) length[i] = 1;
        if (fabs(length[i] / length[0] - 1) <= AXIS_NOISE) length[i] = length[0];
        scale.e[i] = ir_const(ir, length[i]);
    }

    // Y first: it is the axis that the orientation keeps, so the others take its numbers
    for (int i = 1; i <= 3; i++) {
        for (int row = 0; row < 3; row++)
            axis[i % 3][row] =
                snapped(&snapper->directions, snapper->arena, axis[i % 3][row], AXIS_NOISE / 2);
        unit.axis[i % 3] = vec_const(ir, axis[i % 3]);
    }
    if (ir_range(ir, mat_determinant(ir, unit)).low < 0) scale.e[2] = ir_neg(ir, scale.e[2]);
    return transform_scaled(ir, transform_orientation(ir, transform_of_mat(unit)), scale).basis;
}

Transform snap_transform(Snapper *snapper, Transform t) {
    t.origin = snap_point(snapper, t.origin);
    t.basis = snap_basis(snapper, t.basis);
    return t;
}
