// What the C files of a rig's WebAssembly module share. They are compiled with the rig's header included,
// and with ASSET as its prefix.
#ifndef WEB_GLUE_H
#define WEB_GLUE_H

#include "rigc.h"

#define PASTE(prefix, symbol) prefix##_##symbol
#define PREFIXED(prefix, symbol) PASTE(prefix, symbol)
#define THE_RIG(symbol) PREFIXED(ASSET, symbol)
#define IMPORT(name) __attribute__((import_module("env"), import_name(#name))) void name
#define EXPORT(name) __attribute__((export_name(#name))) name

// Memory that is never given back. It traps when there is none left.
void *allocate(size_t size);

#endif
