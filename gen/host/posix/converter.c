#include <iconv.h>
#include <stdint.h>

#include "host/native.h"

bool native_to_utf8(const char *encoding, char *bytes, size_t size, char *utf8, size_t *length) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    size_t room = *length;
    iconv(converter, &bytes, &size, &utf8, &room);
    iconv_close(converter);
    *length -= room;
    return size == 0;
}
