#include "lower/paths/point.h"

#include "lower/paths/shape.h"
#include "lower/paths/table.h"
#include "rigc_path.h"

IR_DEFINE_SOLVER(point_solver, rig_path_point, "rigc_path.h", ir_rates_unknown);

PathSpot path_spot(Lowering *lowering, const Constraint *constraint, IrValue fraction) {
    Ir *ir = lowering->ir;
    const Path *path = constraint->path;
    PathSpot spot = {.frame = TRANSFORM_IDENTITY};
    if (path->control_count) {
        PathJoint joint = lay_joints(lowering, constraint, &(PathStep){.advance = fraction}, 1, false)[1];
        spot.frame.origin = joint.place;
        spot.radius = joint.radius;
        return spot;
    }

    PathTable *table = &lowering->path_tables[path - lowering->rig->paths];
    if (!table->count) *table = path_table(path, 1, lowering->arena);
    IrValue out[RIG_PATH_RIGID_SIZE + 1];
    IrCall call = {&point_solver,          table->numbers, &fraction,
                   table->count,           .in_count = 1,  .out_count = COUNT_OF(out),
                   .labels = table->labels};
    call.shared_table = arena_format(lowering->arena, "path%d", (int)(path - lowering->rig->paths) + 1);
    ir_call(ir, call, out);
    spot.frame = transform_of_quat(ir, quat_assume_unit(ir, (Quat){{{out[0], out[1], out[2]}}, out[3]}));
    for (int i = 0; i < 3; i++)
        spot.frame.origin.e[i] = ir_clamp(ir, out[4 + i], -LARGEST_LENGTH, LARGEST_LENGTH);
    VEC_HINT(ir, spot.frame.origin, "on_path");
    spot.radius = path_radius(ir, path, out[RIG_PATH_RIGID_SIZE]);
    return spot;
}

bool require_fixed_path(Lowering *lowering, const Constraint *constraint, const char *what) {
    if (constraint->path->control_count)
        refuse(
            lowering, constraint->place,
            "%s needs a path that keeps its shape, and hooks or drivers reshape \"%s\"; parent it to a bone "
            "of a Spline IK chain on that curve instead",
            what, constraint->path->name);
    return !constraint->path->control_count;
}
