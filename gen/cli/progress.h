// One line of progress on standard error, if that is a terminal.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "support/arena.h"

void progress_show(const char *format, ...) PRINTF_LIKE(1, 2);

// Call this before printing anything else.
void progress_clear(void);

#endif
