// Takes a transform apart as Blender does, scale, shear and mirroring included. All of it folds away for a
// transform without scale.
#ifndef GEOMETRY_DECOMPOSE_H
#define GEOMETRY_DECOMPOSE_H

#include "geometry/transform.h"

// The transform is `rotation` scaled by `scale`. `rotation` keeps the origin and any shear; a mirror
// shows as three negative scales.
typedef struct {
    Transform rotation;
    Vec3 scale;
} Decomposition;

Decomposition transform_decompose(Ir *ir, Transform t);

// With axes of unit length. Shear and mirroring stay.
Transform transform_normalised(Ir *ir, Transform t);

// Keeps Y and the volume, and turns X and Z by equal angles until all three are square.
Transform transform_unsheared(Ir *ir, Transform t);

// Whether the axes are known to be at right angles.
bool transform_is_square(Ir *ir, Transform t);

// Whether it is known to have no scale, shear or mirroring.
bool transform_is_rigid(Ir *ir, Transform t);

// Negative for a mirror.
IrValue transform_volume(Ir *ir, Transform t);

// The origin of `place` with the 3x3 of `linear`.
Transform transform_at(Transform place, Transform linear);

// With axes of these lengths. One that has no length stays so.
Transform transform_resized(Ir *ir, Transform t, Vec3 sizes);

// As transform_orientation, but keeps the direction of any one axis.
Transform transform_orientation_keeping(Ir *ir, Transform t, int axis);

// The real cube root.
IrValue cube_root(Ir *ir, IrValue a);

// a / b, or 0 where b vanishes.
IrValue ratio_or_zero(Ir *ir, IrValue a, IrValue b);

// a at 0, b at 1.
IrValue lerp(Ir *ir, IrValue a, IrValue b, IrValue fraction);

// Component by component.
Vec3 vec_product(Ir *ir, Vec3 a, Vec3 b);
Vec3 vec_ratio(Ir *ir, Vec3 a, Vec3 b);

static inline Vec3 vec_all(IrValue a) {
    return (Vec3){{a, a, a}};
}

#endif
