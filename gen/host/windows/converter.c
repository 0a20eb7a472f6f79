#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "host/native.h"

// Windows has no converter for UTF-32, which none of its editors writes.
bool native_to_utf8(const char *encoding, char *bytes, size_t size, char *utf8, size_t *length) {
    if (strcmp(encoding, "UTF-16BE") == 0)
        _swab(bytes, bytes, (int)size);
    else if (strcmp(encoding, "UTF-16LE") != 0)
        return false;
    *length = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const WCHAR *)bytes,
                                          (int)(size / 2), utf8, (int)*length, NULL, NULL);
    return size % 2 == 0 && (*length || !size);
}
