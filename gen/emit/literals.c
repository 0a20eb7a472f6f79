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

// `whole_suffix` follows a number that has neither a point nor an exponent.
static void add_digits(Text *out, double size, int digit_count, const char *whole_suffix) {
    char printed[NUMBER_SIZE];
    (void)snprintf(printed, sizeof printed, "%.*g", digit_count, size);
    text_add(out, printed);
    if (!strpbrk(printed, ".e")) text_add(out, whole_suffix);
}

// The fewest, from the count that the type always keeps, with which the number reads back the same.
static int digits_needed(double size, bool as_float) {
    int count = as_float ? FLT_DIG : DBL_DIG;
    for (; count < (as_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG); count++) {
        char printed[NUMBER_SIZE];
        (void)snprintf(printed, sizeof printed, "%.*g", count, size);
        if ((as_float ? (double)strtof(printed, NULL) : strtod(printed, NULL)) == size) break;
    }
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
    add_digits(out, size, digits_needed(size, false), ".0");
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
    add_digits(out, size, digits_needed(size, true), ".0");
    text_add(out, "f");
}

void add_number(Text *out, double number) {
    add_digits(out, add_sign(out, number, DBL_MAX), 6, "");
}
