// Long lines are broken where C allows it, and mean the same afterwards.
#include <string.h>

#include "emit/fold.h"
#include "support/messages.h"

// Folds `opening`, `count` copies of `piece`, and `closing`.
static const char *folded(Messages *messages, const char *opening, const char *piece, int count,
                          const char *closing) {
    Text text = {0};
    text_add(&text, opening);
    for (int i = 0; i < count; i++)
        text_add(&text, piece);
    text_add(&text, closing);
    fold_lines(&text);
    return text_finish(&text, &messages->arena);
}

static void assert_fits(const char *text) {
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
        assert_in_range(strcspn(line, "\n"), 0, LINE_WIDTH);
}

static void code_breaks_between_terms_and_after_commas(void **state) {
    const char *sum = folded(*state, "    x = a", " + (bbbbbb * cccccc)", 30, ";\n");
    assert_fits(sum);
    assert_contains(sum, "cccccc)\n        + (bbbbbb");
    const char *row = folded(*state, "", "0.12345678f,", 40, "\n");
    assert_fits(row);
    assert_contains(row, "f,\n    0.");
}

static void a_comment_goes_on_as_a_comment(void **state) {
    const char *words = folded(*state, "    /*", " it's \"so", 40, " */\n");
    assert_fits(words);
    assert_contains(words, "\n     * ");
    const char *formula = folded(*state, "/* first\n * ", "é*", 200, "x */\n");
    assert_fits(formula);
    assert_contains(formula, "*\n * é");
    assert_null(strstr(folded(*state, "/* ", "é", 200, " */\n"), "\xC3\n"));
}

static void a_directive_is_continued(void **state) {
    const char *macro = folded(*state, "#define LONG", " word", 60, "\n");
    assert_fits(macro);
    assert_contains(macro, "word \\\n    word");
}

static void a_string_stays_whole(void **state) {
    const char *call = folded(*state, "f(\"", "a, \\\" /* ", 30, "\", second);\n");
    assert_string_equal(strchr(call, '\n'), "\n    second);\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(code_breaks_between_terms_and_after_commas),
        MESSAGES_TEST(a_comment_goes_on_as_a_comment),
        MESSAGES_TEST(a_directive_is_continued),
        MESSAGES_TEST(a_string_stays_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
