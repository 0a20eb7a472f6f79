#include "host/encoding.h"

#include <stdlib.h>
#include <string.h>

#include "host/native.h"

// The mark of UTF-32LE starts with that of UTF-16LE.
static const struct {
    const char *mark, *encoding;
    size_t length;
} marks[] = {{"\xFF\xFE\0\0", "UTF-32LE", 4},
             {"\0\0\xFE\xFF", "UTF-32BE", 4},
             {"\xFF\xFE", "UTF-16LE", 2},
             {"\xFE\xFF", "UTF-16BE", 2}};

static bool convert(Text *text, size_t skipped, const char *encoding) {
    size_t size = text->length - skipped, length = size / 2 * 3 + 1;
    char *utf8 = resize_or_exit(NULL, length, 1);
    bool converted = native_to_utf8(encoding, text->bytes + skipped, size, utf8, &length);
    text->length = 0;
    if (converted) text_add_bytes(text, utf8, length);
    free(utf8);
    return converted;
}

const char *text_decode(Text *text) {
    const char *rest = text_after(text->bytes, "\xEF\xBB\xBF");
    if (rest) {
        text->length -= (size_t)(rest - text->bytes);
        memmove(text->bytes, rest, text->length + 1);
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text->length >= marks[i].length && memcmp(text->bytes, marks[i].mark, marks[i].length) == 0)
            return convert(text, marks[i].length, marks[i].encoding) ? NULL : marks[i].encoding;
    return NULL;
}
