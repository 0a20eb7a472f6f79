// The strings, comments and numbers of emit/names.h.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emit/names.h"
#include "rigc_text.h"

enum { NUMBER_SIZE = 48 };

void add_c_string(Text *out, const char *string) {
    text_add(out, "\"");
    for (const char *at = string; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool may_start_trigraph = byte == '?' && at > string && at[-1] == '?';
        if (byte == '"' || byte == '\\' || may_start_trigraph)
            text_format(out, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            text_format(out, "\\%03o", byte);
        else
            text_add_bytes(out, at, 1);
    }
    text_add(out, "\"");
}

// Control characters, and those that break a line or change the direction in which it reads.
static bool is_unprintable(uint32_t c) {
    return c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0x61C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == RIG_TEXT_INVALID;
}

static bool would_pair(const Text *out, uint32_t c) {
    int last = out->length ? out->bytes[out->length - 1] : ' ';
    return (last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?');
}

void add_comment_text(Text *out, const char *string) {
    while (*string) {
        const char *start = string;
        uint32_t c = rig_text_next(&string);
        if (is_unprintable(c) || would_pair(out, c)) text_add(out, " ");
        if (!is_unprintable(c)) text_add_bytes(out, start, (size_t)(string - start));
    }
}

// With the fewest digits, from `count` on, that read back as the same number.
static void add_exactly(Text *out, double size, int count, bool as_float) {
    char printed[DBL_MAX_10_EXP + NUMBER_SIZE]; // unoptimised, gcc does not see that `count` is small
    for (;; count++) {
        (void)snprintf(printed, sizeof printed, "%.*g", count, size);
        if (count >= (as_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG) ||
            (as_float ? (double)strtof(printed, NULL) : strtod(printed, NULL)) == size)
            break;
    }
    text_add(out, printed);
    if (!strpbrk(printed, ".e")) text_add(out, ".0");
}

// Test poses hold millions of floats, and arithmetic finds their length far sooner than printing does.
static int likely_digits(float size) {
    double scale = 1;
    while (size > 0 && size * scale < 1e5)
        scale *= 10;
    int count = FLT_DIG;
    for (; count < FLT_DECIMAL_DIG && size < 1e6 && (float)(nearbyint(size * scale) / scale) != size; count++)
        scale *= 10;
    return count;
}

// Writes the sign, and returns what is left.
static double add_sign(Text *out, double number, double largest) {
    if (number < 0) text_add(out, "-");
    return isnan(number) ? 0 : fmin(fabs(number), largest);
}

void add_real(Text *out, double number) {
    double size = add_sign(out, number, DBL_MAX);
    if (size > FLT_MAX)
        text_add(out, "(rig_real)(sizeof(rig_real) == sizeof(float) ? 3.4028234e38 : ");
    else
        text_add(out, size > 0 && size < FLT_MIN ? "(rig_real)(" : "RIG_R(");
    add_exactly(out, size, DBL_DIG, false);
    text_add(out, ")");
}

typedef struct {
    double above, below;
} Fraction;

// By its continued fraction. `below` is 0 if no small one is within rounding.
static Fraction simple_fraction(double size) {
    const double largest = 1e5, largest_product = 1e7, rounding = 4e-15;
    Fraction best = {1, 0}, before = {0, 1};
    double rest = size;
    while (rest < largest) {
        Fraction next = {floor(rest) * best.above + before.above, floor(rest) * best.below + before.below};
        before = best;
        best = next;
        if (best.above * best.below > largest_product) break;
        if (best.above > 0 && fabs(best.above / best.below - size) <= rounding * size) return best;
        rest = 1 / (rest - floor(rest));
    }
    return (Fraction){0, 0};
}

static void add_fraction(Text *out, Fraction fraction, const char *factor) {
    if (fraction.above != 1 || !*factor) text_format(out, "%.0f%s", fraction.above, *factor ? "*" : "");
    text_add(out, factor);
    if (fraction.below != 1) text_format(out, "/%.0f", fraction.below);
}

void add_explained_real(Text *out, double number) {
    size_t start = out->length;
    add_real(out, number);
    if (out->length - start <= sizeof "-RIG_R(0.123456789)") return;

    double size = fabs(number);
    const struct {
        double rational;
        const char *before, *factor, *after;
    } forms[] = {{size, "", "", ""},
                 {size / M_PI, "", "pi", ""},
                 {size * M_PI, "", "", "/pi"},
                 {size * size, "sqrt(", "", ")"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Fraction fraction = simple_fraction(forms[i].rational);
        if (fraction.below == 0) continue;
        text_format(out, " /* %s", forms[i].before);
        add_fraction(out, fraction, forms[i].factor);
        text_format(out, "%s */", forms[i].after);
        return;
    }
}

void add_float(Text *out, double number) {
    float size = (float)add_sign(out, number, FLT_MAX);
    if (size < FLT_MIN) size = 0;
    add_exactly(out, size, likely_digits(size), true);
    text_add(out, "f");
}

void add_number(Text *out, double number) {
    text_format(out, "%g", add_sign(out, number, DBL_MAX));
}
