#include "map/encoding.h"

#include <string.h>

#include "support/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_COUNT = 0x400 };

typedef struct {
    size_t unit_bytes;
    bool big_endian;
} Encoding;

static const struct {
    const char *signature, *message;
} other_files[] = {
    {"BLENDER", "this is a .blend file, not a rig map; make a map of it with `rigc export`"},
    {"\x28\xB5\x2F\xFD", "this is a compressed .blend or other Zstandard file, not a rig map; "
                         "make a map of a .blend with `rigc export`"},
    {"\x1F\x8B", "this is a compressed .blend or other gzip file, not a rig map; "
                 "make a map of a .blend with `rigc export`"},
    {"version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"},
    {"glTF", "this is a glTF file, not a rig map; make a map from the .blend with `rigc export`"},
    {"PK\x03\x04", "this is a zip archive, not a rig map"},
    {"<!", "this is HTML, not a rig map; if it was downloaded, fetch the raw file"},
};

static bool starts_with(Span text, const char *prefix) {
    size_t length = strlen(prefix);
    return (size_t)(text.end - text.start) >= length && memcmp(text.start, prefix, length) == 0;
}

static uint32_t read_unit(const char *at, Encoding encoding) {
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit_bytes; i++)
        unit = unit << 8 | (unsigned char)at[encoding.big_endian ? i : encoding.unit_bytes - 1 - i];
    return unit;
}

// JSON starts with an ASCII character, so the first unit tells a wide encoding even without a mark.
static const Encoding *wide_encoding(Span text) {
    static const Encoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if ((size_t)(text.end - text.start) < encodings[i].unit_bytes) continue;
        uint32_t first = read_unit(text.start, encodings[i]);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return &encodings[i];
    }
    return NULL;
}

static bool convert(Span text, Encoding encoding, Text *out) {
    if ((size_t)(text.end - text.start) % encoding.unit_bytes) return false;
    for (const char *at = text.start; at < text.end; at += encoding.unit_bytes) {
        uint32_t code_point = read_unit(at, encoding);
        if (code_point > 0x10FFFF || code_point / SURROGATE_COUNT == LOW_SURROGATE / SURROGATE_COUNT)
            return false;
        if (code_point / SURROGATE_COUNT == HIGH_SURROGATE / SURROGATE_COUNT) {
            at += encoding.unit_bytes;
            uint32_t low = at < text.end ? read_unit(at, encoding) : 0;
            if (low / SURROGATE_COUNT != LOW_SURROGATE / SURROGATE_COUNT) return false;
            code_point = 0x10000 + code_point % SURROGATE_COUNT * SURROGATE_COUNT + low % SURROGATE_COUNT;
        }
        utf8_add(out, code_point);
    }
    return true;
}

bool decode_text(Span *text, Text *storage, Diag *diag) {
    const Encoding *wide = wide_encoding(*text);
    if (wide && !convert(*text, *wide, storage)) {
        diag_error(diag, NULL, "the file starts as UTF-%zu, but is cut short or damaged",
                   wide->unit_bytes * 8);
        return false;
    }
    if (wide) *text = (Span){storage->bytes, storage->bytes + storage->length};
    while (starts_with(*text, "\xEF\xBB\xBF"))
        text->start += 3;

    for (size_t i = 0; i < COUNT_OF(other_files); i++) {
        if (!starts_with(*text, other_files[i].signature)) continue;
        diag_error(diag, NULL, "%s", other_files[i].message);
        return false;
    }
    const char *nul = memchr(text->start, '\0', (size_t)(text->end - text->start));
    if (nul)
        diag_error(diag, NULL, "the file is damaged or is not text: it has a NUL byte at offset %td",
                   nul - text->start);
    return !nul;
}
