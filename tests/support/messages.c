#include "support/messages.h"

#include <stdlib.h>
#include <string.h>

static void open_stream(Messages *messages) {
    messages->diag = (Diag){.file = "test.json", .stream = open_memstream(&messages->text, &messages->size)};
}

int messages_setup(void **state) {
    Messages *messages = calloc(1, sizeof *messages);
    if (messages) open_stream(messages);
    *state = messages;
    return messages ? 0 : -1;
}

int messages_teardown(void **state) {
    Messages *messages = *state;
    fclose(messages->diag.stream);
    free(messages->text);
    arena_free(&messages->arena);
    free(messages);
    return 0;
}

const char *messages_take(Messages *messages) {
    fclose(messages->diag.stream);
    const char *text = arena_copy(&messages->arena, messages->text, messages->size);
    free(messages->text);
    open_stream(messages);
    return text;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected\n%s\nin\n%s", part, text);
}
