// Users' text and numbers, spelled for C.
#ifndef EMIT_NAMES_H
#define EMIT_NAMES_H

#include "map/rig.h"
#include "support/name_table.h"
#include "support/text.h"

// Lower-case letters and digits, with single underscores between them. It may be empty or start with a
// digit. Accents are dropped, and other characters outside ASCII become their code point, as in u8f2a.
char *name_stem(const char *name, Arena *arena);

// The names in use in one C scope. Set `arena` and zero the rest.
typedef struct {
    Arena *arena;
    NameTable taken;
    size_t *repeats; // the last number tried after each name
} NameScope;

// Takes `name` as it is. False if it was taken already. The string must outlive the scope.
bool scope_reserve(NameScope *scope, const char *name);

// A new identifier made from any text. It is no keyword of C or C++, no lower-case macro of a compiler or
// of libc, and no name of the runtime's. Repeats get _2, _3 and so on.
const char *scope_identifier(NameScope *scope, const char *wish);

typedef struct {
    const char *constant; // BALER_BONE_CRANK_L
    const char *stem;     // crank_l: unique in its list and never empty, but no identifier on its own
} ItemName;

typedef struct {
    const char *file;          // the stem of the file names
    const char *lower, *upper; // prefixes, without the underscore: baler, BALER
    const ItemName *controls, *outputs, *bones, *sockets;
    const ItemName *riders_as_bones; // in the order of the riders among the sockets
    uint32_t layout;
} AssetNames;

const AssetNames *asset_names(const Rig *rig, Arena *arena);

// A hash of all that the header's enums stand for. It is in the link names, so that a program which was
// compiled against another layout fails to link.
uint32_t layout_hash(const Rig *rig);

// A #define that gives <prefix>_<symbol> its link name.
void add_link_name(Text *out, const char *prefix, const char *symbol, uint32_t layout);

// The asset's own name where that is safe as a file's, and shadows no header of the system or the runtime.
const char *asset_file_stem(const char *asset, Arena *arena);
const char *asset_prefix(const char *asset, Arena *arena);

// A string literal in ASCII, quotes included.
void add_c_string(Text *out, const char *string);

// Text for the inside of a block comment. It stays on one line, and cannot open or close a comment.
void add_comment_text(Text *out, const char *string);

// RIG_R(1.5) or -RIG_R(1.5): reads back exactly in double. Beyond float's range it is a cast that gives
// zero or float's largest number there. An infinity gives the largest number, and a NaN zero.
void add_real(Text *out, double number);

// The same. A long number that is a simple fraction, its root, or one with pi, says so: RIG_R(0.0174...) /*
// pi/180 */.
void add_explained_real(Text *out, double number);

// 1.5f, with the digits that read back as the nearest float.
void add_float(Text *out, double number);

// A short number for people to read, such as 1.5, 38 or 1e-09.
void add_number(Text *out, double number);

#endif
