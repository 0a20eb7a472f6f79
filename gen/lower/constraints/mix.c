#include "lower/constraints/mix.h"

#include "geometry/decompose.h"

const char *const MIX_MODES[] = {"REPLACE",    "BEFORE_FULL", "BEFORE",      "BEFORE_SPLIT",
                                 "AFTER_FULL", "AFTER",       "AFTER_SPLIT", NULL};

Transform mixed_transform(Ir *ir, Transform owner, Transform other, Mix mix) {
    if (mix == MIX_REPLACE) return other;

    Transform outer = mix < MIX_AFTER_FULL ? other : owner, inner = mix < MIX_AFTER_FULL ? owner : other;
    Transform product = transform_mul(ir, outer, inner);
    if (mix == MIX_BEFORE_FULL || mix == MIX_AFTER_FULL) return product;
    if (mix == MIX_BEFORE_SPLIT || mix == MIX_AFTER_SPLIT)
        product.origin = vec_add(ir, outer.origin, inner.origin);

    // rotations and scales combine apart, which makes no shear
    Decomposition first = transform_decompose(ir, outer), second = transform_decompose(ir, inner);
    Transform rotation = transform_at(product, transform_mul(ir, first.rotation, second.rotation));
    return transform_scaled(ir, rotation, vec_product(ir, first.scale, second.scale));
}
