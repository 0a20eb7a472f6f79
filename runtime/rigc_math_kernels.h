/* Internal. Branch-free maths, written once for scalars and vectors so that both give the same bits.
 * The includer defines RIG_T, the type, and RIG_FN, which names a function for that type. */
#ifdef RIG_T

/* The nearest whole number, for |x| below 2^22 in float and 2^51 in double; close to x beyond. */
RIG_PRIMITIVE RIG_T RIG_FN(round)(RIG_T x) {
    const rig_real shift = (rig_real)((rig_bits)3 << (RIG_MANTISSA_BITS - 1));
    return RIG_FN(opaque)(RIG_FN(opaque)(x + shift) - shift);
}

/* x - count * piece, never merged with the next such step. Exact when the piece has few enough bits. */
RIG_PRIMITIVE RIG_T RIG_FN(reduce)(RIG_T x, RIG_T count, RIG_T piece) {
    return RIG_FN(opaque)(x - count * piece);
}

RIG_KERNEL RIG_T RIG_FN(floor)(RIG_T x) {
    const rig_real whole_from = (rig_real)((rig_bits)1 << RIG_MANTISSA_BITS);
    const RIG_T size = RIG_FN(abs)(x);
    const RIG_T rounded = RIG_FN(opaque)(size + whole_from) - whole_from;
    const RIG_T nearest = RIG_FN(select)(RIG_FN(less)(x, RIG_FN(splat)(0)), -rounded, rounded);
    const RIG_T below = RIG_FN(select)(RIG_FN(less)(x, nearest), nearest - RIG_R(1.0), nearest);
    return RIG_FN(select)(RIG_FN(less)(size, RIG_FN(splat)(whole_from)), below, x);
}

/* Sine and cosine for |x| up to RIG_WIDE_LIMIT, RIG_NARROW_LIMIT and RIG_SLIGHT_LIMIT radians. */
#define RIG_DEFINE_SIN_AND_COS(tier, TIER)                                                                   \
    RIG_POLYNOMIAL RIG_T RIG_FN(sin_##tier)(RIG_T x) {                                                       \
        return RIG_SIN_OF(TIER, x);                                                                          \
    }                                                                                                        \
    RIG_POLYNOMIAL RIG_T RIG_FN(cos_##tier)(RIG_T x) {                                                       \
        return RIG_COS_OF(TIER, x);                                                                          \
    }
RIG_DEFINE_SIN_AND_COS(wide, WIDE)
RIG_DEFINE_SIN_AND_COS(narrow, NARROW)
RIG_DEFINE_SIN_AND_COS(slight, SLIGHT)
#undef RIG_DEFINE_SIN_AND_COS

/* In -pi..pi. The sign of a zero is ignored, and atan2(0, 0) is 0. */
RIG_KERNEL RIG_T RIG_FN(atan2)(RIG_T y, RIG_T x) {
    const RIG_T zero = RIG_FN(splat)(0), across = RIG_FN(abs)(x), up = RIG_FN(abs)(y);
    const RIG_T small = RIG_FN(min)(across, up) * RIG_R(0.5), large = RIG_FN(max)(across, up) * RIG_R(0.5);

    /* within the first octant, measure from 0 or from pi/4, whichever is nearer */
    const RIG_T border = large * RIG_ATAN_LIMIT;
    const RIG_T rise = RIG_FN(select)(RIG_FN(less)(border, small), small - large, small);
    const RIG_T run = RIG_FN(select)(RIG_FN(less)(border, small), small + large, large);
    const RIG_T start = RIG_FN(select)(RIG_FN(less)(border, small), RIG_FN(splat)(RIG_PI / 4), zero);
    const RIG_T slope = rise / RIG_FN(select)(RIG_FN(less)(zero, run), run, RIG_FN(splat)(1));
    const RIG_T z = slope * slope;
    RIG_T angle = start + (slope + slope * z * RIG_ATAN_TAIL(z));

    /* mirror into the true octant */
    angle = RIG_FN(select)(RIG_FN(less)(across, up), RIG_PI / 2 - angle, angle);
    angle = RIG_FN(select)(RIG_FN(less)(x, zero), RIG_PI - angle, angle);
    return RIG_FN(select)(RIG_FN(less)(y, zero), -angle, angle);
}

#undef RIG_T
#undef RIG_FN
#endif
