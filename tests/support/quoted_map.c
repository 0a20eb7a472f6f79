#include "support/quoted_map.h"

#include <string.h>

#include "lower/lower.h"

const Rig *read_quoted(Messages *messages, const char *json) {
    char *text = arena_copy(&messages->arena, json, strlen(json));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return map_read_bytes(text, strlen(text), lower_constraint_catalog, &messages->arena, &messages->diag);
}

static const Rig *read_members(Messages *messages, const char *members) {
    return read_quoted(messages, arena_format(&messages->arena, "{'format_version': 1, %s}", members));
}

const Rig *read_clean_map(Messages *messages, const char *members) {
    const Rig *rig = read_members(messages, members);
    assert_string_equal(messages_take(messages), "");
    assert_non_null(rig);
    return rig;
}

const char *map_errors(Messages *messages, const char *members) {
    if (read_members(messages, members)) fail_msg("accepted %s", members);
    return messages_take(messages);
}
