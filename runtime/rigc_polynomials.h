/* Internal. Minimax fits in z = x^2:  sin x = x + x z TAIL,  cos x = 1 + z TAIL,  atan x = x + x z TAIL.
 * Each is good to 1e-7 in float and 2e-14 in double for |x| up to its limit. */
#ifndef RIGC_POLYNOMIALS_H
#define RIGC_POLYNOMIALS_H

#define RIG_WIDE_LIMIT 1.62 /* a quarter turn, and slack for the rounding of whole turns */
#define RIG_NARROW_LIMIT 0.8
#define RIG_SLIGHT_LIMIT 0.35
#define RIG_ATAN_LIMIT RIG_R(0.4143) /* tan(pi / 8) */

#define RIG_SIN_OF(TIER, x) ((x) + (x) * ((x) * (x)) * RIG_SIN_##TIER##_TAIL((x) * (x)))
#define RIG_COS_OF(TIER, x) (RIG_R(1.0) + (x) * (x)*RIG_COS_##TIER##_TAIL((x) * (x)))

#ifdef RIG_FLOAT
#define RIG_SIN_WIDE_TAIL(z)                                                                                 \
    (-0.166666545f + (z) * (0.00833295405f + (z) * (-0.000198021558f + (z)*2.59043354e-06f)))
#define RIG_COS_WIDE_TAIL(z)                                                                                 \
    (-0.499999136f + (z) * (0.0416634549f + (z) * (-0.00138516973f + (z)*2.30954424e-05f)))
#define RIG_SIN_NARROW_TAIL(z) (-0.166666488f + (z) * (0.00833187569f + (z) * -0.000194827757f))
#define RIG_COS_NARROW_TAIL(z) (-0.499998826f + (z) * (0.041655507f + (z) * -0.00135870092f))
#define RIG_SIN_SLIGHT_TAIL(z) (-0.166665138f + (z)*0.0082972234f)
#define RIG_COS_SLIGHT_TAIL(z) (-0.499991053f + (z)*0.0414303809f)
#define RIG_ATAN_TAIL(z) (-0.333327558f + (z) * (0.199718489f + (z) * (-0.138241333f + (z)*0.079015658f)))
#else
#define RIG_SIN_WIDE_TAIL(z)                                                                                 \
    (-0.16666666666665353 +                                                                                  \
     (z) * (0.008333333333231554 +                                                                           \
            (z) * (-0.0001984126981250562 +                                                                  \
                   (z) * (2.755731520441907e-06 +                                                            \
                          (z) * (-2.5051799843596383e-08 +                                                   \
                                 (z) * (1.6045780562592361e-10 + (z) * -7.347022028720893e-13))))))
#define RIG_COS_WIDE_TAIL(z)                                                                                 \
    (-0.4999999999999997 +                                                                                   \
     (z) * (0.04166666666666314 +                                                                            \
            (z) * (-0.0013888888888739712 +                                                                  \
                   (z) * (2.4801587271101014e-05 +                                                           \
                          (z) * (-2.7557315776257385e-07 +                                                   \
                                 (z) * (2.0876529652855868e-09 +                                             \
                                        (z) * (-1.1462040399568181e-11 + (z)*4.599726506416572e-14)))))))
#define RIG_SIN_NARROW_TAIL(z)                                                                               \
    (-0.16666666666593863 +                                                                                  \
     (z) * (0.008333333320122597 + (z) * (-0.00019841261497606876 +                                          \
                                          (z) * (2.7554930274443708e-06 + (z) * -2.473404945226664e-08))))
#define RIG_COS_NARROW_TAIL(z)                                                                               \
    (-0.49999999999999356 +                                                                                  \
     (z) *                                                                                                   \
         (0.04166666666647023 + (z) * (-0.0013888888869010153 +                                              \
                                       (z) * (2.4801578051467893e-05 +                                       \
                                              (z) * (-2.755514233415267e-07 + (z)*2.062451824482938e-09)))))
#define RIG_SIN_SLIGHT_TAIL(z)                                                                               \
    (-0.1666666666660598 +                                                                                   \
     (z) * (0.008333333293098976 + (z) * (-0.00019841181404770436 + (z)*2.7478013186416106e-06)))
#define RIG_COS_SLIGHT_TAIL(z)                                                                               \
    (-0.49999999999568023 +                                                                                  \
     (z) * (0.04166666632398233 + (z) * (-0.0013888804381258402 + (z)*2.4719435694468986e-05)))
#define RIG_ATAN_TAIL(z)                                                                                     \
    (-0.3333333333332516 +                                                                                   \
     (z) * (0.19999999998177426 +                                                                            \
            (z) * (-0.1428571413323318 +                                                                     \
                   (z) * (0.11111104490274384 +                                                              \
                          (z) * (-0.09090738516541558 +                                                      \
                                 (z) * (0.07689519992934395 +                                                \
                                        (z) * (-0.06636843977721461 +                                        \
                                               (z) * (0.056722303002994544 +                                 \
                                                      (z) * (-0.04305398489490164 +                          \
                                                             (z)*0.02065358935468533)))))))))
#endif

#endif
