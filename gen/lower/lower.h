// Rig to IR. Input i of the graph is control i. Scope i is bone i; the properties' scopes follow the bones'.
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "ir/ir.h"
#include "map/rig.h"

enum { RIGID_SIZE = 7, MATRIX_SIZE = 12 };

typedef struct {
    bool slides;     // its head can move in its parent's frame
    double ik_reach; // metres: the longest IK chain that moves it, directly or not; otherwise 0
} BoneFacts;

// A bone that aims at a point.
typedef struct {
    int bone;
    const Constraint *constraint;
    IrValue distance;  // from its head to the point
    IrValue alignment; // a cosine that is -1 where the aim flips
    bool has_pivot;    // it flips on its up or lock axis, and not straight behind
} Aim;

// A driver that may leave its domain.
typedef struct {
    const Value *driver;
    IrValue fails, least_divisor; // as in LoweredExpression
} Hazard;

typedef struct {
    const Rig *rig;
    Ir *ir;
    IrValue *rigids;   // RIGID_SIZE a bone: quaternion x, y, z, w, then translation
    IrValue *matrices; // MATRIX_SIZE a bone, 3x4 by rows; NULL when every deformation is rigid
    BoneFacts *bones;
    Aim *aims;
    Hazard *hazards;
    size_t aim_count, hazard_count;
} Program;

// The ConstraintCatalog to read maps with.
const ConstraintSpec *lower_constraint_catalog(size_t index);

// Builds into `ir`. Reports cycles and whatever else cannot be reproduced, and then returns NULL.
const Program *lower_rig(const Rig *rig, Ir *ir, Arena *arena, Diag *diag);

// An expression's value is 0 where `fails` holds.
typedef struct {
    IrValue value, fails;
    IrValue least_divisor; // the size of the smallest that it divides by and that may be 0; at most 1
} LoweredExpression;
LoweredExpression lower_expression(Ir *ir, const Expression *expression, const IrValue *variables);

#endif
