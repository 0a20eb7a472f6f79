#include "lower/frames.h"

#include <assert.h>

Transform transform_const(Ir *ir, const Frame *frame) {
    Transform t = {.origin = vec_const(ir, frame->origin), .turn = QUAT_IDENTITY};
    for (int i = 0; i < 3; i++)
        t.basis.axis[i] = vec_const(ir, frame->axis[i]);
    return t;
}

Frame transform_numbers(const Ir *ir, Transform constant) {
    assert(transform_is_const(ir, constant));
    Frame frame;
    vec_is_const(ir, constant.origin, frame.origin);
    for (int i = 0; i < 3; i++)
        vec_is_const(ir, constant.basis.axis[i], frame.axis[i]);
    return frame;
}
