#include "lower/paths/point.h"

#include "lower/paths/call.h"
#include "lower/paths/shape.h"
#include "rigc_path.h"

PathSpot path_spot(Lowering *lowering, const Path *path, const Vec3 *controls, IrValue where,
                   bool is_distance) {
    Ir *ir = lowering->ir;
    PathCall call = {ir, lowering->arena, PATH_POINT, path, .controls = controls};
    path_call_begin(&call, 1);
    if (controls) table_add(&call.table, "takes a distance", &(double){is_distance}, 1);
    path_call_input(&call, where);
    int number = (int)(path - lowering->rig->paths) + 1;
    const IrValue *out = path_call_end(
        &call, RIG_POINT_SIZE, arena_format(lowering->arena, "%s%d", is_distance ? "bend" : "path", number));

    PathSpot spot;
    spot.frame = transform_of_quat(ir, quat_assume_unit(ir, (Quat){{{out[0], out[1], out[2]}}, out[3]}));
    for (int i = 0; i < 3; i++)
        spot.frame.origin.e[i] = ir_clamp(ir, out[RIG_SPOT_PLACE + i], -LARGEST_LENGTH, LARGEST_LENGTH);
    VEC_HINT(ir, spot.frame.origin, "on_path");
    spot.radius = path_radius(ir, path, out[RIG_SPOT_RADIUS]);
    spot.shortfall = ir_assume(ir, out[RIG_POINT_SHORTFALL], 0, RIG_STRAIGHT_MIX_GAP);
    return spot;
}

void require_path_twist(Lowering *lowering, const Constraint *constraint, const char *what) {
    if (constraint->path->control_count && constraint->path->twist == TWIST_UNKNOWN)
        refuse(lowering, constraint->place,
               "%s needs to know how the path \"%s\" turns; give that a \"twist\"", what,
               constraint->path->name);
}
