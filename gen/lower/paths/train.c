#include "lower/paths/train.h"

#include <math.h>

#include "geometry/decompose.h"
#include "lower/paths/call.h"
#include "rigc_path.h"

enum { FEWEST_WAGONS = 3 };

// A wagon whose deformation is carrier * (its frame on the path, scaled) * tail, with both ends rigid.
typedef struct {
    int bone;
    const Wagon *wagon;
    IrValue carrier[RIG_PATH_RIGID_SIZE];
    double scale, tail[RIG_PATH_RIGID_SIZE];
} Coupled;

void offer_wagon(const Solve *solve, Wagon wagon) {
    const Bone *bone = &solve->lowering->rig->bones[solve->bone];
    const Value *influence = solve->constraint->influence;
    bool is_last = solve->constraint == &bone->constraints[bone->constraint_count - 1];
    bool is_whole = influence->kind == VALUE_NUMBER && influence->number >= 1;
    wagon.constraint = solve->constraint;
    if (is_last && is_whole && !bone->connected && !solve->lowering->ik_groups[solve->bone])
        solve->lowering->wagons[solve->bone] = wagon;
}

// False unless `t` is a rigid transform after a constant, positive and even scale.
static bool split_scale(Ir *ir, Transform t, IrValue rigid[RIG_PATH_RIGID_SIZE], double *scale) {
    Mat3 rotation;
    IrValue size;
    if (!mat_is_similarity(ir, t.basis, &rotation, &size) || !ir_is_const(ir, size, scale)) return false;
    Quat turn = transform_quat(ir, (Transform){.turn = t.turn, .basis = rotation});
    for (int i = 0; i < 3; i++) {
        rigid[i] = turn.v.e[i];
        rigid[4 + i] = t.origin.e[i];
    }
    rigid[3] = turn.w;
    return *scale > 0;
}

static bool couple(Lowering *lowering, int bone, Coupled *coupled) {
    Ir *ir = lowering->ir;
    const Wagon *wagon = &lowering->wagons[bone];
    *coupled = (Coupled){.bone = bone, .wagon = wagon};
    if (!wagon->constraint ||
        !split_scale(ir, pose_in(ir, wagon->curve, NULL), coupled->carrier, &coupled->scale))
        return false;
    Transform tail = transform_of_mat(mat_diagonal(vec_all(ir_const(ir, coupled->scale))));
    tail = transform_mul(ir, tail, wagon->own);
    tail = transform_mul(ir, tail, transform_inverse(ir, lowering->rests[bone]));
    IrValue rigid[RIG_PATH_RIGID_SIZE];
    double leftover;
    if (!split_scale(ir, tail, rigid, &leftover) || fabs(leftover - 1) > AXIS_NOISE) return false;
    for (int i = 0; i < RIG_PATH_RIGID_SIZE; i++)
        if (!ir_is_const(ir, rigid[i], &coupled->tail[i])) return false;
    return true;
}

static bool travel_together(const Coupled *a, const Coupled *b) {
    const Wagon *first = a->wagon, *second = b->wagon;
    for (int i = 0; i < RIG_PATH_RIGID_SIZE; i++)
        if (a->carrier[i] != b->carrier[i]) return false;
    return first->constraint->path == second->constraint->path && a->scale == b->scale &&
           first->constraint->corner_count == second->constraint->corner_count &&
           first->uses_radius == second->uses_radius && vec_same(first->shift, second->shift);
}

// By this a train's shift and its corners grow with the curve. A fraction does not.
static double growth_on(const Coupled *coupled, int axis) {
    return axis < 2 || (coupled->wagon->corners && coupled->wagon->controls) ? coupled->scale : 1;
}

// An Array modifier's rounding parts the corners that two faces share. The runtime looks equal ones up once.
static double shared_distance(const Wagon *before, double own) {
    for (size_t i = 0; before && i < before->constraint->corner_count; i++)
        if (fabs(before->corners[3 * i + 2] - own) < 2e-7 * fabs(own)) return before->corners[3 * i + 2];
    return own;
}

static void add_row(PathTable *table, const Coupled *coupled, const Wagon *before, const char *name) {
    const Wagon *wagon = coupled->wagon;
    if (!wagon->corners) table_add(table, name, &wagon->ahead, 1);
    table_add(table, wagon->corners ? name : NULL, coupled->tail, RIG_PATH_RIGID_SIZE);
    if (!wagon->corners) return;
    size_t count = wagon->constraint->corner_count;
    table_add(table, NULL, &(double){(double)count}, 1);
    for (size_t i = 0; i < 3 * count; i++) {
        double number = i % 3 == 2 ? shared_distance(before, wagon->corners[i]) : wagon->corners[i];
        table_add(table, NULL, &(double){growth_on(coupled, (int)(i % 3)) * number}, 1);
    }
}

static void lower_train(Lowering *lowering, const Coupled *train, size_t count, const Anchor **motions) {
    Ir *ir = lowering->ir;
    Arena *arena = lowering->arena;
    const Wagon *lead = train->wagon;
    ir_enter_scope(ir, (size_t)train->bone);
    PathCall call = {ir, arena, lead->corners ? PATH_FACES : PATH_FOLLOWERS, lead->constraint->path,
                     .controls = lead->controls};
    path_call_begin(&call, train->scale);
    table_add(&call.table, "links", (double[]){(double)count, lead->uses_radius}, lead->corners ? 2 : 1);
    for (size_t i = 0; i < count; i++)
        add_row(&call.table, &train[i], i ? train[i - 1].wagon : NULL,
                lowering->rig->bones[train[i].bone].name);
    for (int i = lead->corners ? 0 : 2; i < 3; i++) {
        IrValue shift = ir_finite(ir, ir_scale(ir, growth_on(train, i), lead->shift.e[i]));
        path_call_input(&call, i < 2 ? ir_clamp(ir, shift, -LARGEST_SCALE, LARGEST_SCALE) : shift);
    }
    for (int i = 0; i < RIG_PATH_RIGID_SIZE; i++)
        path_call_input(&call, train->carrier[i]);
    if ((size_t)(train[count - 1].bone - train->bone) == count - 1)
        call.call.run = (IrRun){(size_t)train->bone, count};
    const IrValue *out =
        path_call_end(&call, count * RIG_PATH_RIGID_SIZE, arena_format(arena, "links%d", train->bone + 1));

    for (size_t i = 0; i < count; i++, out += RIG_PATH_RIGID_SIZE) {
        Quat turn = {{{out[0], out[1], out[2]}}, out[3]};
        motions[train[i].bone] =
            anchor_new(ir, arena, NULL, turn, (Vec3){0}, (Vec3){{out[4], out[5], out[6]}});
    }
}

const Anchor **lower_trains(Lowering *lowering) {
    Arena *arena = lowering->arena;
    struct Train {
        Coupled *wagons;
        size_t count;
    } *trains = NULL;
    size_t train_count = 0;
    for (int bone = 0; bone < (int)lowering->rig->bone_count; bone++) {
        Coupled coupled;
        if (!couple(lowering, bone, &coupled)) continue;
        size_t at = 0;
        while (at < train_count && !travel_together(trains[at].wagons, &coupled))
            at++;
        if (at == train_count) ARENA_PUSH(arena, trains, train_count, (struct Train){0});
        ARENA_PUSH(arena, trains[at].wagons, trains[at].count, coupled);
    }

    const Anchor **motions = ARENA_NEW(arena, const Anchor *, lowering->rig->bone_count);
    for (size_t i = 0; i < train_count; i++)
        if (trains[i].count >= FEWEST_WAGONS)
            lower_train(lowering, trains[i].wagons, trains[i].count, motions);
    return motions;
}
