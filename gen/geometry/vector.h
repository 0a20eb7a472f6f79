// Vectors, quaternions and 3x3 matrices of IR values. Zeros and ones drop out as they are built.
#ifndef GEOMETRY_VECTOR_H
#define GEOMETRY_VECTOR_H

#include "ir/ir.h"

// A zeroed Vec3 is the zero vector.
typedef struct {
    IrValue e[3];
} Vec3;

typedef struct {
    Vec3 v;
    IrValue w;
} Quat;

// By columns.
typedef struct {
    Vec3 axis[3];
} Mat3;

#define QUAT_IDENTITY ((Quat){.w = IR_ONE})
#define MAT3_IDENTITY ((Mat3){{{{IR_ONE, 0, 0}}, {{0, IR_ONE, 0}}, {{0, 0, IR_ONE}}}})

// How far Blender's floats leave an entry of a rotation matrix from its true value.
#define AXIS_NOISE 2e-6

// A vector whose squared length is below this has no direction.
#define VANISHING_SQUARE 1e-30

Vec3 vec_const(Ir *ir, const double numbers[3]);
bool vec_is_const(const Ir *ir, Vec3 a, double numbers[3]); // `numbers` may be NULL
bool vec_same(Vec3 a, Vec3 b);
Vec3 vec_add(Ir *ir, Vec3 a, Vec3 b);
Vec3 vec_sub(Ir *ir, Vec3 a, Vec3 b);
Vec3 vec_neg(Ir *ir, Vec3 a);
Vec3 vec_scale(Ir *ir, IrValue factor, Vec3 a);
Vec3 vec_select(Ir *ir, IrValue condition, Vec3 if_true, Vec3 if_false);
Vec3 vec_lerp(Ir *ir, Vec3 from, Vec3 to, IrValue share);
Vec3 vec_cross(Ir *ir, Vec3 a, Vec3 b);
IrValue vec_dot(Ir *ir, Vec3 a, Vec3 b);
IrValue vec_length(Ir *ir, Vec3 a);

// Gives ir_hint the roles "aim_x", "aim_y" and "aim_z" for "aim", and returns the vector.
#define VEC_HINT(ir, a, role) vec_hint(ir, a, (const char *[]){role "_x", role "_y", role "_z"})
Vec3 vec_hint(Ir *ir, Vec3 a, const char *const roles[3]);

// Whether a vector is a constant direction times one value; a zero vector's base is IR_ZERO.
bool vec_split_line(const Ir *ir, Vec3 a, double direction[3], IrValue *base);

// Clears the float noise from a vector that keeps a fixed direction, so that its zeros are zeros.
Vec3 vec_without_noise(Ir *ir, Vec3 column);

// The unit vector along `a`, or `fallback` where `a` vanishes.
Vec3 vec_unit(Ir *ir, Vec3 a, Vec3 fallback);

// Quaternions are of unit length, except on the way into quat_unit.
bool quat_is_identity(Quat q);
Quat quat_about(Ir *ir, Vec3 unit_axis, IrValue angle);
Quat quat_mul(Ir *ir, Quat a, Quat b);
Quat quat_inverse(Ir *ir, Quat q);
Quat quat_select(Ir *ir, IrValue condition, Quat if_true, Quat if_false);
Quat quat_unit(Ir *ir, Quat q, Quat fallback);
Quat quat_with_positive_w(Ir *ir, Quat q);
Quat quat_assume_unit(Ir *ir, Quat q);
Vec3 quat_rotate(Ir *ir, Quat q, Vec3 a);

// A share, 0 to 1, of the shorter way round.
Quat quat_slerp(Ir *ir, Quat from, Quat to, IrValue share);

// The shortest turn from a unit vector to the direction of `to`. The identity where `to` vanishes, and a
// half turn about `flip_axis` where it points straight back.
Quat quat_swing(Ir *ir, Vec3 unit_from, Vec3 to, Vec3 flip_axis);

bool mat_is_const(const Ir *ir, Mat3 m);
bool mat_same(Mat3 a, Mat3 b);
Mat3 mat_diagonal(Vec3 scale);
Mat3 mat_transpose(Mat3 m);
Mat3 mat_select(Ir *ir, IrValue condition, Mat3 if_true, Mat3 if_false);
Vec3 mat_apply(Ir *ir, Mat3 m, Vec3 a);
Mat3 mat_mul(Ir *ir, Mat3 a, Mat3 b);
IrValue mat_determinant(Ir *ir, Mat3 m);
Mat3 mat_inverse(Ir *ir, Mat3 m); // zero along what `m` collapses
Mat3 mat_from_quat(Ir *ir, Quat q);
Quat quat_from_mat(Ir *ir, Mat3 rotation);

// The rotation's quaternion times 4 c, where c is a large one of its components. `pivot` receives 4 c c.
Quat quat_multiple(Ir *ir, Mat3 rotation, IrValue *pivot);

// Whether m is shape * diagonal(scale) with a constant shape whose columns are of unit length.
bool mat_factor(Ir *ir, Mat3 m, Mat3 *shape, Vec3 *scale);

// Whether m is constant, with columns of unit length at right angles. It may mirror.
bool mat_is_orthonormal(const Ir *ir, Mat3 m);

// Whether m is a constant rotation times one number, which may vary and be negative.
bool mat_is_similarity(Ir *ir, Mat3 m, Mat3 *rotation, IrValue *scale);

#endif
