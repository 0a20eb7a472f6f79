#include "support/utf8.h"

// By a character's length in bytes: the marks of its first byte, and its lowest code point.
static const unsigned char lead_marks[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};

size_t utf8_count(const char *bytes, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !utf8_continues(bytes[i]);
    return count;
}

static bool is_printable(uint32_t c) {
    bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
    bool reorders_text = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    bool surrogate = c >= 0xD800 && c <= 0xDFFF;
    return !control && !reorders_text && !surrogate && c <= 0x10FFFF;
}

size_t utf8_printable_length(const char *text) {
    if (utf8_continues(*text)) return 0;
    uint32_t code_point = (unsigned char)*text;
    size_t length = 4;
    while (code_point < lead_marks[length])
        length--;
    code_point -= lead_marks[length];
    for (size_t i = 1; i < length; i++) {
        if (!utf8_continues(text[i])) return 0;
        code_point = code_point << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    return code_point >= lowest[length] && is_printable(code_point) ? length : 0;
}

const char *utf8_printable(Arena *arena, const char *text) {
    Text out = {0};
    text_add(&out, "");
    while (*text) {
        size_t length = utf8_printable_length(text);
        if (length)
            text_add_bytes(&out, text, length);
        else if (*text == '\n' || *text == '\t')
            text_add(&out, *text == '\n' ? "\\n" : "\\t");
        else
            text_format(&out, "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
    return text_finish(&out, arena);
}
