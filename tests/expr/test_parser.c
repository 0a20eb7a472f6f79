#include <string.h>

#include "expr/expr.h"
#include "support/messages.h"
#include "support/text.h"

static const Expression *parse(Messages *messages, const char *text, Evaluator evaluator) {
    static const char *const names[] = {"crank", "v", "größe", "n", "in"};
    static const NumberType types[COUNT_OF(names)] = {[3] = NUMBER_INT};
    return expr_parse(text, (ExprVariables){names, COUNT_OF(names), types}, evaluator, &messages->arena,
                      &messages->diag, NULL);
}

static const char *errors(Messages *messages, const char *text) {
    if (parse(messages, text, EVALUATOR_INFERRED)) fail_msg("accepted %s", text);
    return messages_take(messages);
}

static void an_unknown_name_gets_a_caret_and_a_suggestion(void **state) {
    assert_string_equal(errors(*state, "0.355*cos(crnak)"), "test.json: error: unknown name \"crnak\"\n"
                                                            "    0.355*cos(crnak)\n"
                                                            "              ^~~~~ did you mean \"crank\"?\n");
    assert_contains(errors(*state, "sqtr(v)"), "^~~~ did you mean \"sqrt\"?");
}

static void the_caret_counts_characters_on_its_own_line(void **state) {
    assert_contains(errors(*state, "größe\t+ $"), "    größe + $\n            ^\n");
    assert_contains(errors(*state, "(1 +\n2 3)"), "    2 3)\n      ^\n");
    assert_contains(errors(*state, "v +"), "    v +\n       ^\n");
}

static void every_wrong_name_and_count_is_reported(void **state) {
    const char *text = errors(*state, "foo + atan2(v) + bar(1)");
    assert_contains(text, "unknown name \"foo\"");
    assert_contains(text, "atan2 takes 2 arguments, not 1");
    assert_contains(text, "unknown name \"bar\"");
}

static void each_mistake_is_named(void **state) {
    static const char *const cases[][2] = {
        {"(v", "expected \")\", found the end"},
        {"v)", "expected an operator, found \")\""},
        {"2v", "expected an operator, found \"v\""},
        {"1 if v", "expected \"else\""},
        {"v * * 2", "expected a number, a name or \"(\""},
        {"1 + not v", "found \"not\""},
        {"010", "cannot start with 0"},
        {"1e999", "too large"},
        {"1__0", "expected an operator"},
        {"sign(v)", "unknown name \"sign\""},
        {"frame", "unknown name \"frame\""},
        {"math.sin(v)", "leave out \"math.\""},
        {"v.x", "attributes are not supported"},
        {"v^2", "a power is written **"},
        {"v = 2", "a comparison is written =="},
        {"v && 2", "and, or, not"},
        {"v << 2", "a bit operator needs an int"},
        {"~v", "a bit operator needs an int"},
        {"(1, 2)[v]", "an index needs an int, and this is a float"},
        {"(1, 2)[n/1]", "an index needs an int"},
        {"(1, 2)[1.]", "an index needs an int"},
        {"(1, 2)[round(v, 0)]", "an index needs an int"},
        {"(1, 2)[pow(n, 1)]", "an index needs an int"},
        {"round(v, v)", "round needs an int"},
        {"gcd(n, v)", "write int(...) around it"},
        {"clamp(v, 0)", "clamp takes 1 or 3 arguments, not 2"},
        {"dist([1], [1, 2])", "two lists of one length"},
        {"max(v, 1, key=2)", "max takes no such named argument"},
        {"round(v, 1, ndigits=2)", "round takes no such named argument"},
        {"v in 3", "searches a list"},
        {"modf(v)", "a list can only be indexed"},
        {"{1: 2}[n]", "dictionaries, sets and slices"},
        {"'a'", "strings are not supported"},
        {"sin", "needs arguments"},
        {"sin()", "sin takes 1 argument, not 0"},
        {"clamp(1, 2, 3, 4)", "clamp takes 1 to 3 arguments, not 4"},
        {"max()", "max takes at least 1 argument, not 0"},
        {"min([])", "min takes at least 1 argument, not 0"},
        {"min(v) % 2", "min and max need two arguments or a list"},
        {"sum(1, 2)", "sum takes a list"},
        {"v(2)", "\"v\" is a variable, not a function"},
        {"pi(2)", "\"pi\" is a constant, not a function"},
        {"v[0]", "only a list with items"},
        {"[][0]", "only a list with items"},
        {"(1, 2)", "a list can only be indexed"},
        {"-[1]", "a list can only be indexed"},
        {"sin([1])", "a list can only be indexed"},
        {"min([1], 2)", "a list can only be indexed"},
        {"[[1], [2]][0]", "a list can only be indexed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(errors(*state, cases[i][0]), cases[i][1]);
}

static void python_runs_what_the_simple_evaluator_refuses(void **state) {
    static const char *const simple[] = {
        "", "-v/2", "1 < v < 9", "pi if not True else round(v)", "min(v)", "clamp(v, 0, 2)", "2*in"};
    static const char *const python[] = {"v**2",     "v%2",      "v//2",       "e",    "tau",   "round(v, 1)",
                                         "log10(v)", "(1,2)[0]", "min((1,2))", "0x10", "1_000", "v # why",
                                         "sin(v,)",  "v in ()",  "n & 1",      "inf"};
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        assert_int_equal(parse(*state, simple[i], EVALUATOR_INFERRED)->evaluator, EVALUATOR_SIMPLE);
    for (size_t i = 0; i < COUNT_OF(python); i++)
        assert_int_equal(parse(*state, python[i], EVALUATOR_SIMPLE)->evaluator, EVALUATOR_PYTHON);
    assert_int_equal(parse(*state, "v", EVALUATOR_PYTHON)->evaluator, EVALUATOR_PYTHON);
}

static void numbers_are_read_to_the_last_bit(void **state) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {".95", .95},           {"5.", 5},     {"1e-3", 1e-3},  {"2.6416E+2", 2.6416E+2},
        {"1_0.2_5e0_1", 102.5}, {"00", 0},     {"010.5", 10.5}, {"0xfF", 255},
        {"0o17", 15},           {"0b1_01", 5}, {"1e-999", 0},   {"0.30000000000000004", 0.30000000000000004}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_memory_equal(&parse(*state, cases[i].text, EVALUATOR_INFERRED)->root->number, &cases[i].value,
                            sizeof(double));
}

static const char *repeated(Messages *messages, const char *before, const char *after, int count) {
    Text text = {0};
    for (int i = 0; i < count; i++)
        text_add(&text, before);
    text_add(&text, "n");
    for (int i = 0; i < count; i++)
        text_add(&text, after);
    return text_finish(&text, &messages->arena);
}

static void depth_is_limited_however_it_comes_about(void **state) {
    static const char *const shapes[][2] = {
        {"(", ")"},  {"-", ""},  {"+", ""},     {"not ", ""},  {"sin(", ")"}, {"", "+v"},          {"", "*v"},
        {"v**", ""}, {"", "<v"}, {"", " or v"}, {"[", "][0]"}, {"[0][", "]"}, {"v if v else ", ""}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_non_null(
            parse(*state, repeated(*state, shapes[i][0], shapes[i][1], EXPR_MAX_DEPTH), EVALUATOR_INFERRED));
        const char *text = errors(*state, repeated(*state, shapes[i][0], shapes[i][1], EXPR_MAX_DEPTH + 1));
        assert_contains(text, "nested too deeply; the limit is 1000 levels");
        assert_in_range(strlen(errors(*state, repeated(*state, shapes[i][0], shapes[i][1], 100000))), 1, 600);
    }
}

static void length_is_limited(void **state) {
    Messages *messages = *state;
    const char *wide =
        arena_format(&messages->arena, "min(%s)", repeated(messages, "v,", "", EXPR_MAX_BYTES / 2));
    assert_contains(errors(messages, wide), "too long; the limit is 65536 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(an_unknown_name_gets_a_caret_and_a_suggestion),
        MESSAGES_TEST(the_caret_counts_characters_on_its_own_line),
        MESSAGES_TEST(every_wrong_name_and_count_is_reported),
        MESSAGES_TEST(each_mistake_is_named),
        MESSAGES_TEST(python_runs_what_the_simple_evaluator_refuses),
        MESSAGES_TEST(numbers_are_read_to_the_last_bit),
        MESSAGES_TEST(depth_is_limited_however_it_comes_about),
        MESSAGES_TEST(length_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
