// The strings, comments and numbers of emit/names.h.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

// A number that is not negative: the digits, read as a whole number, times ten to the exponent.
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

// Whatever the locale's decimal point is, it is no digit.
static Decimal decimal_from_printf(double size, int digit_count) {
    char printed[NUMBER_SIZE];
    (void)snprintf(printed, sizeof printed, "%.*e", digit_count - 1, size);
    Decimal decimal = {0};
    const char *at = printed;
    for (; *at != 'e'; at++)
        if (*at >= '0' && *at <= '9') decimal.digits = decimal.digits * 10 + (uint64_t)(*at - '0');
    decimal.exponent = (int)strtol(at + 1, NULL, 10) - (digit_count - 1);
    return decimal;
}

static double decimal_value(Decimal decimal) {
    char printed[NUMBER_SIZE];
    (void)snprintf(printed, sizeof printed, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return strtod(printed, NULL);
}

// Up to 15 digits and 22 decimals are exact in double, so one division reads them back as a compiler would.
static Decimal shortest_decimal(double size, bool as_float) {
    double power = 1;
    for (int decimals = 0; decimals <= 22 && size * power < 1e15; decimals++) {
        uint64_t digits = (uint64_t)(size * power + 0.5);
        double back = (double)digits / power;
        if (as_float ? (float)back == (float)size : back == size) return (Decimal){digits, -decimals};
        power *= 10;
    }
    if (as_float) return decimal_from_printf(size, FLT_DECIMAL_DIG);
    for (int digit_count = DBL_DIG; digit_count < DBL_DECIMAL_DIG; digit_count++) {
        Decimal decimal = decimal_from_printf(size, digit_count);
        if (decimal_value(decimal) == size) return decimal;
    }
    return decimal_from_printf(size, DBL_DECIMAL_DIG);
}

// `whole_suffix` follows a number that has neither a point nor an exponent.
static void add_decimal(Text *out, Decimal decimal, const char *whole_suffix) {
    static const char zeros[] = "000000000";
    for (; decimal.digits > 0 && decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    char buffer[NUMBER_SIZE], *digits = buffer + sizeof buffer;
    do {
        *--digits = (char)('0' + decimal.digits % 10);
        decimal.digits /= 10;
    } while (decimal.digits > 0);
    int count = (int)(buffer + sizeof buffer - digits), whole = count + decimal.exponent;

    if (whole < -3 || whole > 9) {
        text_format(out, "%c%s%.*se%d", *digits, count > 1 ? "." : "", count - 1, digits + 1, whole - 1);
    } else if (whole >= count) {
        text_add_bytes(out, digits, (size_t)count);
        text_add_bytes(out, zeros, (size_t)decimal.exponent);
        text_add(out, whole_suffix);
    } else {
        size_t leading = whole > 0 ? (size_t)whole : 0;
        text_add_bytes(out, digits, leading);
        text_add(out, leading ? "." : "0.");
        text_add_bytes(out, zeros, leading ? 0 : (size_t)-whole);
        text_add_bytes(out, digits + leading, (size_t)count - leading);
    }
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
    add_decimal(out, shortest_decimal(size, false), ".0");
    text_add(out, ")");
}

void add_float(Text *out, double number) {
    float size = (float)add_sign(out, number, FLT_MAX);
    add_decimal(out, shortest_decimal(size < FLT_MIN ? 0 : size, true), ".0");
    text_add(out, "f");
}

void add_number(Text *out, double number) {
    double size = add_sign(out, number, DBL_MAX);
    add_decimal(out, size == 0 ? (Decimal){0} : decimal_from_printf(size, 6), "");
}
