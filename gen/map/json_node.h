// Typed access to a JSON tree. A node knows its place in the map, and a mistake is reported there.
// Every conversion gives its fallback for a node that is absent or wrong, so that reading can go on.
#ifndef MAP_JSON_NODE_H
#define MAP_JSON_NODE_H

#include <jansson.h>

#include "support/diag.h"
#include "support/name_table.h"

// A node must not outlive its parent.
typedef struct Node {
    json_t *json; // NULL if absent
    Arena *arena;
    Diag *diag;
    const struct Node *parent;
    const char *key; // NULL for item number `index` of a list
    size_t index;
    const char *noun, *name; // if set, places start from here: bone "rod"
} Node;

enum { MAX_OBJECT_KEYS = 96 };

// An object with fixed keys. It remembers which were asked for, and so knows the unknown ones.
typedef struct {
    Node node;
    const char *keys[MAX_OBJECT_KEYS];
    size_t key_count, found_count;
} Object;

const char *node_place(const Node *node);
void node_error(Node node, const char *format, ...) PRINTF_LIKE(2, 3);
void node_wrong_type(Node node, const char *expected);

// Reports that `name` is not among `known`, and suggests the nearest that is.
void node_unknown(Node node, const char *noun, const char *name, const NameTable *known);

Node node_item(const Node *list, size_t index);
Node node_member(const Node *object, const char *key);

bool node_is_object(Node node);
size_t node_list_size(Node node, size_t limit);
bool node_is_list_of(Node node, size_t count);
bool node_flag(Node node, bool fallback);
double node_number(Node node, double fallback); // one that single precision can hold
void node_numbers(Node node, double *numbers, size_t count);
const char *node_string(Node node, const char *fallback);                // a copy
const char *node_name(Node node, const char *fallback);                  // a copy, never empty
int node_choice(Node node, const char *const *choices, int fallback);    // `choices` ends in NULL
int node_reference(Node node, const char *noun, const NameTable *known); // a number in `known`, or -1

// An object's keys in byte order, so that their order in the file changes nothing. They are copies.
const char **node_sorted_keys(Node node, size_t limit, size_t *count);

// False unless the node is an object. Closing reports unknown keys, other than comments.
bool object_open(Object *object, Node node);
Node object_optional(Object *object, const char *key);
Node object_required(Object *object, const char *key);
void object_forbid(Object *object, const char *key, const char *reason);
void object_close(const Object *object);

// A list of objects, each with a "name" of its own. Declaring adds a name for every item to `names`: an empty
// one where it reports a mistake. Opening an item then reports nothing more.
void declare_names(const Node *list, const char *noun, NameTable *names);
bool object_open_named(Object *object, const Node *list, size_t index, const char *noun, const char *name);

#endif
