// From a file's bytes to UTF-8 text.
#ifndef HOST_ENCODING_H
#define HOST_ENCODING_H

#include "support/text.h"

// Converts `text` from the encoding that its byte order mark names, and drops the mark. Returns NULL, or the
// name of that encoding if the bytes do not keep to it.
const char *text_decode(Text *text);

#endif
