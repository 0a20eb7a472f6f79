#include "host/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

// The mark of UTF-32LE starts with that of UTF-16LE.
static const struct {
    const char *mark, *encoding;
    size_t length;
} marks[] = {{"\xEF\xBB\xBF", "UTF-8", 3},
             {"\xFF\xFE\0\0", "UTF-32LE", 4},
             {"\0\0\xFE\xFF", "UTF-32BE", 4},
             {"\xFF\xFE", "UTF-16LE", 2},
             {"\xFE\xFF", "UTF-16BE", 2}};

static bool convert(Text *text, size_t skipped, const char *encoding) {
    char *from = text->bytes + skipped;
    size_t left = text->length - skipped, room = left / 2 * 3 + 1;
    Text utf8 = {.bytes = resize_or_exit(NULL, room + 1, 1), .capacity = room + 1};
    char *to = utf8.bytes;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
    }
    *to = '\0';
    utf8.length = (size_t)(to - utf8.bytes);
    text_free(text);
    *text = utf8;
    return left == 0;
}

const char *text_decode(Text *text) {
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text->length >= marks[i].length && memcmp(text->bytes, marks[i].mark, marks[i].length) == 0)
            return convert(text, marks[i].length, marks[i].encoding) ? NULL : marks[i].encoding;
    return NULL;
}
