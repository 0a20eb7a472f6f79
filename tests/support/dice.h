// Seeded random numbers that are the same on every machine.
#ifndef TESTS_SUPPORT_DICE_H
#define TESTS_SUPPORT_DICE_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Dice;

static inline double dice_between(Dice *dice, double low, double high) {
    uint64_t mixed = dice->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return low + (high - low) * ((double)(mixed >> 11) / 9007199254740992.0);
}

static inline int dice_below(Dice *dice, int count) {
    return (int)dice_between(dice, 0, count);
}

#endif
