// The files that ship beside the executable, and a folder for temporary ones.
#ifndef CLI_RESOURCES_H
#define CLI_RESOURCES_H

#include "cli/command.h"

typedef enum { RESOURCE_BLENDER, RESOURCE_RUNTIME, RESOURCE_TARGETS, RESOURCE_VIEWER } Resource;

// The folder in the installation or the source tree that holds this executable. Reports a missing one,
// and then returns NULL.
const char *resource_folder(const Arguments *arguments, Resource resource);

// The paths of the runtime's C files and headers, and then NULL. NULL if the runtime is missing.
const char *const *runtime_files(const Arguments *arguments);

// A new private folder for temporary files, or NULL after a message. Ctrl-C waits until the command returns,
// so that it can remove the folder.
const char *scratch_create(Arena *arena);

#endif
