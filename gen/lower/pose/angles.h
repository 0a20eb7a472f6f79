// Reads a transform's rotation as angles, choosing between equal answers as the map's Blender does.
// A rotation about one axis needs no solver.
#ifndef LOWER_POSE_ANGLES_H
#define LOWER_POSE_ANGLES_H

#include "lower/lowering.h"

// The choices of an Euler order setting, and those of a way to read a rotation. Each starts with AUTO.
extern const char *const EULER_ORDERS[], *const ROTATION_READINGS[];

// The bone's own Euler order; XYZ if it has none, or for NO_INDEX.
RotationMode euler_order_of(const Lowering *lowering, int bone);

// The mode that a choice from one of the lists above stands for. AUTO is the bone's order.
RotationMode chosen_mode(const Lowering *lowering, int bone, int choice);

// The angle moved by whole turns into exactly -pi..pi.
IrValue principal_angle(Ir *ir, IrValue angle);

// The solution with the smaller angles, each in -pi..pi.
Vec3 euler_angles(Lowering *lowering, Transform t, RotationMode order);

// The solution nearer to the angles of euler_angles in `reference`, give or take whole turns.
Vec3 euler_angles_near(Lowering *lowering, Transform t, RotationMode order, Vec3 reference);

// Moved by whole turns toward `reference`.
Vec3 euler_unwrapped(Lowering *lowering, Vec3 angles, Vec3 reference);

// The quaternion with w >= 0. It ignores scale and mirroring. Shear can leave it slightly off unit length.
Quat rotation_quaternion(Lowering *lowering, Transform t);

// Angles about X, Y and Z, and in w the whole angle of a quaternion or a swing. `mode` is not AUTO.
Quat rotation_angles(Lowering *lowering, Transform t, RotationMode mode);

// The angle between two rotations, 0..pi.
IrValue rotation_difference(Lowering *lowering, Transform first, Transform second);

#endif
