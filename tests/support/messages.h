// A CMocka fixture with an arena and a Diag whose messages can be read back.
#ifndef TESTS_SUPPORT_MESSAGES_H
#define TESTS_SUPPORT_MESSAGES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/diag.h"

typedef struct {
    Arena arena;
    Diag diag; // its file is "test.json"
    char *text;
    size_t size;
} Messages;

int messages_setup(void **state);
int messages_teardown(void **state);
#define MESSAGES_TEST(test) cmocka_unit_test_setup_teardown(test, messages_setup, messages_teardown)

// What has been reported since the last call.
const char *messages_take(Messages *messages);

void assert_contains(const char *text, const char *part);

#endif
