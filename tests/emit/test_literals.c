// Strings, comments and numbers in generated C.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "emit/names.h"

#define assert_adds(add, input, expected)                                                                    \
    do {                                                                                                     \
        Text text = {0};                                                                                     \
        add(&text, input);                                                                                   \
        assert_string_equal(text.bytes, expected);                                                           \
        text_free(&text);                                                                                    \
    } while (0)

static void a_string_has_no_trigraph_and_no_escape_that_runs_on(void **state) {
    (void)state;
    assert_adds(add_c_string, "a\"b\\c%s", "\"a\\\"b\\\\c%s\"");
    assert_adds(add_c_string, "?\?\?/", "\"?\\?\\?/\"");
    assert_adds(add_c_string, "\n1é2", "\"\\0121\\303\\2512\"");
}

static void a_comment_cannot_be_ended_or_reordered(void **state) {
    (void)state;
    assert_adds(add_comment_text, "a*/b/*/", "a* /b/ * /");
    assert_adds(add_comment_text, "*\\\n/ ?\?/", "*\\ / ? ?/");
    assert_adds(add_comment_text, "é\xE2\x80\xA8x\xFF", "é x ");
}

static void numbers_are_short(void **state) {
    (void)state;
    assert_adds(add_real, 38, "RIG_R(38.0)");
    assert_adds(add_real, -0.00125, "-RIG_R(0.00125)");
    assert_adds(add_real, -0.0, "RIG_R(0.0)");
    assert_adds(add_real, 1e12, "RIG_R(1000000000000.0)");
    assert_adds(add_real, 1e-300, "(rig_real)(1e-300)");
    assert_adds(add_real, NAN, "RIG_R(0.0)");
    assert_adds(add_float, 0.1F, "0.1f");
    assert_adds(add_float, -2.5e-7, "-2.5e-07f");
    assert_adds(add_float, INFINITY, "3.4028235e+38f");
    assert_adds(add_number, 2.64160001, "2.6416");
    assert_adds(add_number, -360, "-360");
}

static void long_constants_say_what_they_are(void **state) {
    (void)state;
    assert_adds(add_explained_real, M_PI / 360, "RIG_R(0.008726646259971648) /* pi/360 */");
    assert_adds(add_explained_real, -2 * M_PI, "-RIG_R(6.283185307179586) /* 2*pi */");
    assert_adds(add_explained_real, 180 / M_PI, "RIG_R(57.29577951308232) /* 180/pi */");
    assert_adds(add_explained_real, 7.0 / 180, "RIG_R(0.03888888888888889) /* 7/180 */");
    assert_adds(add_explained_real, M_SQRT1_2, "RIG_R(0.7071067811865476) /* sqrt(1/2) */");
    assert_adds(add_explained_real, 0.125, "RIG_R(0.125)");
    assert_adds(add_explained_real, 0.19230765453751913, "RIG_R(0.19230765453751913)"); // 4e-8 from 5/26
}

static void numbers_of_every_size_read_back_exactly(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < 20000; i++) {
        double number = (erand48(seed) + 1) * pow(10, erand48(seed) * 70 - 35);
        if (i % 2) number = (float)number;
        Text real = {0}, single = {0};
        add_real(&real, number);
        add_float(&single, number);
        assert_true(strtod(real.bytes + strlen("RIG_R("), NULL) == number);
        assert_true(strtof(single.bytes, NULL) == (float)number);
        text_free(&real);
        text_free(&single);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_has_no_trigraph_and_no_escape_that_runs_on),
        cmocka_unit_test(a_comment_cannot_be_ended_or_reordered),
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(long_constants_say_what_they_are),
        cmocka_unit_test(numbers_of_every_size_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
