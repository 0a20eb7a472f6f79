// Compiles a rig to the WebAssembly module behind the web package and the viewer.
#ifndef TARGETS_WEB_WASM_H
#define TARGETS_WEB_WASM_H

#include "targets/target.h"

// `inspector` is NULL, or one more C file, which also gets the test poses. Gives the module's path in the
// scratch folder, or NULL after a message.
const char *compile_wasm(const Build *build, const char *inspector);

#endif
