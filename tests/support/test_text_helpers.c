#include <string.h>

#include "host/paths.h"
#include "support/messages.h"
#include "support/name_table.h"
#include "support/utf8.h"

static void a_table_finds_each_of_many_names(void **state) {
    Arena *arena = &((Messages *)*state)->arena;
    NameTable table = {0};
    assert_int_equal(names_find(&table, "bone0"), -1);
    for (int i = 0; i < 5000; i++)
        names_add(&table, arena, arena_format(arena, "bone%d", i));
    names_add(&table, arena, "bone7");
    for (int i = 0; i < 5000; i++)
        assert_int_equal(names_find(&table, arena_format(arena, "bone%d", i)), i);
    assert_int_equal(names_find(&table, "Bone7"), -1);
}

static void only_a_close_name_is_suggested(void **state) {
    (void)state;
    const char *const names[] = {"crank", "rotation_euler", "length", "x"};
    assert_string_equal(names_nearest("crnak", names, 4), "crank");
    assert_string_equal(names_nearest("LENGTH", names, 4), "length");
    assert_string_equal(names_nearest("rotation", names, 4), "rotation_euler");
    assert_null(names_nearest("colour", names, 4));
    assert_null(names_nearest("q", names, 4));
}

static void control_characters_and_broken_utf8_are_escaped(void **state) {
    Arena *arena = &((Messages *)*state)->arena;
    assert_string_equal(utf8_printable(arena, "é輪🚜 \\"), "é輪🚜 \\");
    assert_string_equal(utf8_printable(arena, "a\n\t\r\x1b[2J\x7f"), "a\\n\\t\\x0d\\x1b[2J\\x7f");
    assert_string_equal(utf8_printable(arena, "\xc2\x9b"), "\\xc2\\x9b");
    assert_string_equal(utf8_printable(arena, "\xff\xc0\xaf\xe8"), "\\xff\\xc0\\xaf\\xe8");
    assert_string_equal(utf8_printable(arena, "\xed\xa0\x80"), "\\xed\\xa0\\x80");
}

static void a_message_is_one_line(void **state) {
    Messages *messages = *state;
    diag_error(&messages->diag, "bone \"a\nb\"", "bad %s", "\x1b[31m");
    diag_note(&messages->diag, "try %s", "this\n");
    assert_string_equal(messages->diag.first_error, "bone \"a\\nb\": bad \\x1b[31m");
    assert_string_equal(messages_take(messages),
                        "test.json: error: bone \"a\\nb\": bad \\x1b[31m\n    try this\\n\n");
}

static void a_flood_of_errors_is_cut_off(void **state) {
    Messages *messages = *state;
    for (int i = 1; i <= DIAG_MAX_SHOWN + 500; i++)
        diag_error(&messages->diag, NULL, "number %d", i);
    assert_int_equal(messages->diag.error_count, DIAG_MAX_SHOWN + 500);
    assert_string_equal(strstr(messages_take(messages), "number 1000"),
                        "number 1000\ntest.json: error: further errors are not shown\n");
}

static void paths_come_apart(void **state) {
    Arena *arena = &((Messages *)*state)->arena;
    assert_string_equal(path_stem(arena, "a.b/gate.v2.json"), "gate.v2");
    assert_string_equal(path_stem(arena, "a.b/.json"), ".json");
    assert_string_equal(path_folder(arena, "gate.json"), ".");
    assert_string_equal(path_folder(arena, "/gate.json"), "/");
    assert_string_equal(path_join(arena, "out/", "x.c"), "out/x.c");
    assert_string_equal(path_join(arena, ".", "x.c"), "x.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(a_table_finds_each_of_many_names),
        MESSAGES_TEST(only_a_close_name_is_suggested),
        MESSAGES_TEST(control_characters_and_broken_utf8_are_escaped),
        MESSAGES_TEST(a_message_is_one_line),
        MESSAGES_TEST(a_flood_of_errors_is_cut_off),
        MESSAGES_TEST(paths_come_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
