// Names that C, C++ and the systems they run on have taken. Both take the result of name_stem.
#ifndef EMIT_RESERVED_H
#define EMIT_RESERVED_H

#include <stdbool.h>

// A keyword, or a lower-case macro or type of a compiler or of libc.
bool is_reserved_word(const char *stem);

// A system header, which a generated one would shadow through -I, or a device on Windows.
bool is_reserved_file(const char *stem);

#endif
