// Affine transforms, kept as a varying rotation times a basis that stays constant for as long as it can.
// Rest frames live in the basis, where they fold away.
#ifndef GEOMETRY_TRANSFORM_H
#define GEOMETRY_TRANSFORM_H

#include "geometry/vector.h"

// Takes p to origin + turn * basis * p.
typedef struct {
    Vec3 origin;
    Quat turn;
    Mat3 basis;
    Vec3 euler_hint; // angles that it may have been made from; see transform_has_hinted_angles
} Transform;

#define TRANSFORM_IDENTITY ((Transform){.turn = QUAT_IDENTITY, .basis = MAT3_IDENTITY})

bool transform_is_const(const Ir *ir, Transform t);
Transform transform_of_quat(Ir *ir, Quat rotation);
Transform transform_of_mat(Mat3 linear);

// `order` counts from 0 through XYZ, XZY, YXZ, YZX, ZXY and ZYX; the angles are about X, Y and Z.
Transform transform_of_euler(Ir *ir, Vec3 angles, unsigned order);

// Whether its 3x3 part is exactly the rotation by its `euler_hint` in that order.
bool transform_has_hinted_angles(Ir *ir, Transform t, unsigned order);

// The axes of an Euler order, in the order that they apply.
const int *euler_axes(unsigned order);

Transform transform_select(Ir *ir, IrValue condition, Transform if_true, Transform if_false);
Transform transform_mul(Ir *ir, Transform a, Transform b);
Transform transform_inverse(Ir *ir, Transform t);
Vec3 transform_point(Ir *ir, Transform t, Vec3 point);
Vec3 transform_vector(Ir *ir, Transform t, Vec3 vector);

// The 3x3 part, and one of its columns at unit length (zero where it vanishes).
Mat3 transform_linear(Ir *ir, Transform t);
Vec3 transform_unit_axis(Ir *ir, Transform t, int axis);

// Turned about its own origin, and scaled along its own axes.
Transform transform_turned(Ir *ir, Quat turn, Transform t);
Transform transform_scaled(Ir *ir, Transform t, Vec3 scale);

// The lengths of the three axes.
Vec3 transform_sizes(Ir *ir, Transform t);

// The rotation that keeps Y's direction, and X's as nearly as it can. Its basis is a constant rotation.
Transform transform_orientation(Ir *ir, Transform t);

// The whole rotation of a transform that has no scale.
Quat transform_quat(Ir *ir, Transform rotation);

#endif
