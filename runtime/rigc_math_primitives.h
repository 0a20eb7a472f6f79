/* Internal. The scalar operations that C does not give without libm, or gives slowly.
 * Every branch of each #if returns the same bits. RIG_NO_ASM selects plain C throughout. */
#ifndef RIGC_MATH_PRIMITIVES_H
#define RIGC_MATH_PRIMITIVES_H

#include <float.h>
#include <stdint.h>

#include "rigc_types.h"

#ifdef RIG_FLOAT
typedef uint32_t rig_bits;
#define RIG_MANTISSA_BITS 23
#define RIG_EXPONENT_BIAS 127
#define RIG_REAL_MAX FLT_MAX
#define RIG_X86_SCALAR(instruction) instruction "ss"
#else
typedef uint64_t rig_bits;
#define RIG_MANTISSA_BITS 52
#define RIG_EXPONENT_BIAS 1023
#define RIG_REAL_MAX DBL_MAX
#define RIG_X86_SCALAR(instruction) instruction "sd"
#endif
#define RIG_EXPONENT_MASK ((rig_bits)(2 * RIG_EXPONENT_BIAS + 1) << RIG_MANTISSA_BITS)

#if defined(__GNUC__) && !defined(RIG_NO_ASM)
#if defined(__SSE2_MATH__)
#define RIG_ASM_X86
#define RIG_ASM_REGISTER "x"
#elif defined(__aarch64__)
#define RIG_ASM_AARCH64
#define RIG_ASM_REGISTER "w"
#elif defined(__arm__) && defined(__ARM_FP) && defined(RIG_FLOAT)
#define RIG_ASM_ARM
#define RIG_ASM_REGISTER "t"
#elif defined(__arm__) && defined(__ARM_FP)
#if __ARM_FP & 8 /* it has doubles, as a Cortex-M7 may */
#define RIG_ASM_ARM
#define RIG_ASM_REGISTER "w"
#endif
#elif defined(__riscv_fsqrt) && defined(__riscv_flen)
#if defined(RIG_FLOAT) || __riscv_flen >= 64
#define RIG_ASM_RISCV
#define RIG_ASM_REGISTER "f"
#endif
#endif
#endif

#if defined(_MSC_VER) && defined(_M_X64) && !defined(RIG_NO_ASM)
#include <emmintrin.h>
#define RIG_MSVC_X64
#endif

/* A call would cost more than these functions do, unless the build asks for small code. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RIG_KERNEL static inline __attribute__((always_inline, unused))
#elif defined(__GNUC__)
#define RIG_KERNEL static inline __attribute__((unused))
#else
#define RIG_KERNEL static inline
#endif
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define RIG_PRIMITIVE static inline __attribute__((always_inline, unused))
#else
#define RIG_PRIMITIVE RIG_KERNEL
#endif

/* With floating-point hardware, a polynomial is only a few instructions longer than a call of it. */
#ifdef RIG_ASM_REGISTER
#define RIG_POLYNOMIAL RIG_PRIMITIVE
#else
#define RIG_POLYNOMIAL RIG_KERNEL
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define rig_sqrt_by_digits RIG_LINK_NAME(rig_sqrt_by_digits)
rig_real rig_sqrt_by_digits(rig_real x);

#ifdef __cplusplus
}
#endif

typedef union {
    rig_real real;
    rig_bits bits;
} rig_real_bits;

/* Returns x, rounded to rig_real, in a way that -ffast-math cannot see through. */
RIG_PRIMITIVE rig_real rig_opaque(rig_real x) {
#ifdef RIG_ASM_REGISTER
    __asm__("" : "+" RIG_ASM_REGISTER(x));
    return x;
#else
    volatile rig_real stored = x;
    return stored;
#endif
}

RIG_PRIMITIVE bool rig_is_finite(rig_real x) {
    rig_real_bits value;
    value.real = rig_opaque(x);
    return (value.bits & RIG_EXPONENT_MASK) != RIG_EXPONENT_MASK;
}

/* 0 in place of an infinity or a NaN. */
RIG_PRIMITIVE rig_real rig_finite(rig_real x) {
    return rig_is_finite(x) ? x : 0;
}

RIG_PRIMITIVE rig_real rig_abs(rig_real x) {
#if defined(__GNUC__) && defined(RIG_FLOAT)
    return __builtin_fabsf(x);
#elif defined(__GNUC__)
    return __builtin_fabs(x);
#else
    return x > 0 ? x : 0 - x;
#endif
}

/* gcc compiles a comparison with a constant to a branch, which a clamped control mispredicts. */
#if defined(RIG_ASM_X86) && !defined(__clang__) && defined(__AVX__)
#define RIG_PICK(instruction, comparison, a, b)                                                              \
    __asm__(RIG_X86_SCALAR("v" instruction) " {%2, %1, %0|%0, %1, %2}" : "=x"(a) : "x"(a), "xm"(b))
#elif defined(RIG_ASM_X86) && !defined(__clang__)
#define RIG_PICK(instruction, comparison, a, b)                                                              \
    __asm__(RIG_X86_SCALAR(instruction) " {%1, %0|%0, %1}" : "+x"(a) : "xm"(b))
#else
#define RIG_PICK(instruction, comparison, a, b) ((a) = (comparison) ? (a) : (b))
#endif

/* Both give b if either is a NaN. */
RIG_PRIMITIVE rig_real rig_min(rig_real a, rig_real b) {
    RIG_PICK("min", a < b, a, b);
    return a;
}

RIG_PRIMITIVE rig_real rig_max(rig_real a, rig_real b) {
    RIG_PICK("max", a > b, a, b);
    return a;
}

/* Without instructions for those two, one comparison shows that most values are between mirrored bounds. */
RIG_PRIMITIVE rig_real rig_clamp(rig_real x, rig_real low, rig_real high) {
#ifdef RIG_ASM_ARM
    if (low == -high) return __builtin_expect(rig_abs(x) < high, 1) ? x : x > 0 ? high : low;
#endif
    return rig_min(rig_max(x, low), high);
}

/* Correctly rounded; a NaN below 0. The builtin would call libm to set errno. */
RIG_PRIMITIVE rig_real rig_sqrt(rig_real x) {
#if defined(RIG_ASM_X86) && defined(__AVX__)
    __asm__(RIG_X86_SCALAR("vsqrt") " %0, %0, %0" : "+x"(x));
#elif defined(RIG_ASM_X86)
    __asm__(RIG_X86_SCALAR("sqrt") " %0, %0" : "+x"(x));
#elif defined(RIG_ASM_AARCH64) && defined(RIG_FLOAT)
    __asm__("fsqrt %s0, %s1" : "=w"(x) : "w"(x));
#elif defined(RIG_ASM_AARCH64)
    __asm__("fsqrt %d0, %d1" : "=w"(x) : "w"(x));
#elif defined(RIG_ASM_ARM) && defined(RIG_FLOAT)
    __asm__("vsqrt.f32 %0, %1" : "=t"(x) : "t"(x));
#elif defined(RIG_ASM_ARM)
    __asm__("vsqrt.f64 %P0, %P1" : "=w"(x) : "w"(x));
#elif defined(RIG_ASM_RISCV) && defined(RIG_FLOAT)
    __asm__("fsqrt.s %0, %1" : "=f"(x) : "f"(x));
#elif defined(RIG_ASM_RISCV)
    __asm__("fsqrt.d %0, %1" : "=f"(x) : "f"(x));
#elif defined(RIG_MSVC_X64)
    x = (rig_real)_mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)));
#elif defined(__wasm__)
    x = (rig_real)__builtin_sqrt((double)x);
#else
    x = rig_sqrt_by_digits(x);
#endif
    return x;
}

/* With these the kernels read the same for one number as for a vector of them. */
RIG_PRIMITIVE rig_real rig_splat(rig_real x) {
    return x;
}

RIG_PRIMITIVE bool rig_less(rig_real a, rig_real b) {
    return a < b;
}

RIG_PRIMITIVE rig_real rig_select(bool condition, rig_real if_true, rig_real if_false) {
    return condition ? if_true : if_false;
}

#endif
