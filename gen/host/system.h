// What the commands ask of the system that they run on.
#ifndef HOST_SYSTEM_H
#define HOST_SYSTEM_H

#include "support/text.h"

// Call this first.
void system_start(void);

bool system_errors_reach_a_terminal(void);

// The path of this program, which was started as `name`.
const char *system_executable(const char *name, Arena *arena);

const char *system_temporary_folder(Arena *arena);

// Where this user's programs keep what they can fetch again, or NULL. It may not exist yet.
const char *system_cache_folder(Arena *arena);

// Differs from run to run. It is no secret.
unsigned long system_fresh_number(void);

#endif
