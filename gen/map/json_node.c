#include "map/json_node.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "map/capacity.h"
#include "support/text.h"

// A suggestion takes a search of every name, so only the first messages get one.
enum { MOST_SUGGESTIONS = 50 };

// FLT_MAX as it is printed, rounded up.
static const double largest_number = 3.4028235e38;

static void add_place(Text *text, const Node *node) {
    if (node->noun) {
        const Node *outer = node->parent;
        while (outer && !outer->noun)
            outer = outer->parent;
        if (outer) add_place(text, outer);
        text_format(text, "%s%s \"%s\"", outer ? ", " : "", node->noun, node->name);
    } else if (node->parent) {
        add_place(text, node->parent);
        if (text->length) text_add(text, node->parent->noun ? ", " : node->key ? "." : "");
        if (node->key)
            text_add(text, node->key);
        else
            text_format(text, "[%zu]", node->index);
    }
}

const char *node_place(const Node *node) {
    Text text = {0};
    add_place(&text, node);
    return text.bytes ? text_finish(&text, node->arena) : NULL;
}

void node_error(Node node, const char *format, ...) {
    if (node.diag->error_count > DIAG_MAX_SHOWN) {
        diag_error(node.diag, NULL, "not shown");
        return;
    }
    va_list args;
    va_start(args, format);
    diag_error(node.diag, node_place(&node), "%s", arena_vformat(node.arena, format, args));
    va_end(args);
}

void node_wrong_type(Node node, const char *expected) {
    static const char *const types[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (node.json) node_error(node, "expected %s, found %s", expected, types[json_typeof(node.json)]);
}

void node_unknown(Node node, const char *noun, const char *name, const NameTable *known) {
    size_t searched = node.diag->error_count < MOST_SUGGESTIONS ? known->count : 0;
    node_error(node, "unknown %s \"%s\"%s", noun, name,
               names_suggest(node.arena, name, known->names, searched));
}

Node node_item(const Node *list, size_t index) {
    json_t *json = json_array_get(list->json, index);
    return (Node){.json = json, .arena = list->arena, .diag = list->diag, .parent = list, .index = index};
}

Node node_member(const Node *object, const char *key) {
    json_t *json = json_object_get(object->json, key);
    return (Node){.json = json, .arena = object->arena, .diag = object->diag, .parent = object, .key = key};
}

static bool has_type(Node node, bool matches, const char *expected) {
    if (!matches) node_wrong_type(node, expected);
    return matches;
}

static size_t limited(Node node, size_t count, size_t limit) {
    if (count <= limit) return count;
    node_error(node, "too many items: %zu; the limit is %zu", count, limit);
    return 0;
}

bool node_is_object(Node node) {
    return has_type(node, json_is_object(node.json), "an object");
}

size_t node_list_size(Node node, size_t limit) {
    return has_type(node, json_is_array(node.json), "a list")
               ? limited(node, json_array_size(node.json), limit)
               : 0;
}

bool node_is_list_of(Node node, size_t count) {
    if (!has_type(node, json_is_array(node.json), "a list")) return false;
    size_t size = json_array_size(node.json);
    if (size != count) node_error(node, "expected a list of %zu, found %zu", count, size);
    return size == count;
}

bool node_flag(Node node, bool fallback) {
    return has_type(node, json_is_boolean(node.json), "true or false") ? json_is_true(node.json) : fallback;
}

double node_number(Node node, double fallback) {
    if (!has_type(node, json_is_number(node.json), "a number")) return fallback;
    double number = json_number_value(node.json) + 0.0; // some tools rewrite -0.0 as 0
    if (fabs(number) <= largest_number) return number;
    node_error(node, "%g is too large for single precision", number);
    return fallback;
}

void node_numbers(Node node, double *numbers, size_t count) {
    if (!node_is_list_of(node, count)) return;
    for (size_t i = 0; i < count; i++)
        numbers[i] = node_number(node_item(&node, i), numbers[i]);
}

const char *node_string(Node node, const char *fallback) {
    if (!has_type(node, json_is_string(node.json), "a string")) return fallback;
    return arena_copy(node.arena, json_string_value(node.json), json_string_length(node.json));
}

static bool is_name(Node node) {
    if (!has_type(node, json_is_string(node.json), "a name in quotes")) return false;
    size_t length = json_string_length(node.json);
    if (length == 0) node_error(node, "a name cannot be empty");
    if (length > MAP_MAX_NAME_BYTES)
        node_error(node, "the name is too long; the limit is %d bytes", MAP_MAX_NAME_BYTES);
    return length > 0 && length <= MAP_MAX_NAME_BYTES;
}

const char *node_name(Node node, const char *fallback) {
    return is_name(node) ? node_string(node, fallback) : fallback;
}

int node_choice(Node node, const char *const *choices, int fallback) {
    if (!is_name(node)) return fallback;
    const char *name = json_string_value(node.json);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], name) == 0) return i;

    Text all = {0};
    for (size_t i = 0; choices[i]; i++)
        text_format(&all, "%s%s", i ? ", " : "", choices[i]);
    node_error(node, "\"%s\" is not supported; the choices are %s", name, all.bytes);
    text_free(&all);
    return fallback;
}

int node_reference(Node node, const char *noun, const NameTable *known) {
    if (!is_name(node)) return -1;
    int number = names_find(known, json_string_value(node.json));
    if (number < 0) node_unknown(node, noun, json_string_value(node.json), known);
    return number;
}

const char **node_sorted_keys(Node node, size_t limit, size_t *count) {
    *count = node_is_object(node) ? limited(node, json_object_size(node.json), limit) : 0;
    const char **keys = ARENA_NEW(node.arena, const char *, *count);
    void *entry = json_object_iter(node.json);
    for (size_t i = 0; i < *count; i++, entry = json_object_iter_next(node.json, entry)) {
        const char *key = json_object_iter_key(entry);
        keys[i] = arena_copy(node.arena, key, strlen(key));
    }
    names_sort(keys, *count);
    return keys;
}

bool object_open(Object *object, Node node) {
    object->node = node;
    object->key_count = object->found_count = 0;
    return node_is_object(node);
}

Node object_optional(Object *object, const char *key) {
    assert(object->key_count < MAX_OBJECT_KEYS);
    object->keys[object->key_count++] = key;
    Node member = node_member(&object->node, key);
    object->found_count += member.json != NULL;
    return member;
}

Node object_required(Object *object, const char *key) {
    Node member = object_optional(object, key);
    if (!member.json) node_error(object->node, "missing key \"%s\"", key);
    return member;
}

void object_forbid(Object *object, const char *key, const char *reason) {
    if (json_object_get(object->node.json, key)) node_error(object_optional(object, key), "%s", reason);
}

static bool is_expected(const Object *object, const char *key) {
    for (size_t i = 0; i < object->key_count; i++)
        if (strcmp(object->keys[i], key) == 0) return true;
    return strcmp(key, "comment") == 0 || text_after(key, "//");
}

void object_close(const Object *object) {
    Node node = object->node;
    if (object->found_count == json_object_size(node.json)) return;
    for (void *entry = json_object_iter(node.json); entry; entry = json_object_iter_next(node.json, entry)) {
        const char *key = json_object_iter_key(entry);
        if (node.diag->error_count > DIAG_MAX_SHOWN || is_expected(object, key)) continue;
        const char *hint = names_suggest(node.arena, key, object->keys, object->key_count);
        node_error(node, "unknown key \"%s\"%s", key,
                   *hint ? hint : "; a note of your own goes under \"comment\"");
    }
}

void declare_names(const Node *list, const char *noun, NameTable *names) {
    size_t count = node_list_size(*list, MAP_MAX_ITEMS);
    for (size_t i = 0; i < count; i++) {
        Object item;
        const char *name =
            object_open(&item, node_item(list, i)) ? node_name(object_required(&item, "name"), "") : "";
        int first = *name ? names_find(names, name) : -1;
        if (first >= 0)
            node_error(item.node, "duplicate %s name \"%s\", first used by %s[%d]", noun, name, list->key,
                       first);
        names_add(names, list->arena, name);
    }
}

bool object_open_named(Object *object, const Node *list, size_t index, const char *noun, const char *name) {
    Node item = node_item(list, index);
    if (!json_is_object(item.json)) return false;
    if (*name) {
        item.noun = noun;
        item.name = name;
    }
    object_open(object, item);
    object_optional(object, "name");
    return true;
}
