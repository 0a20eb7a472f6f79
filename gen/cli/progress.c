#include "cli/progress.h"

#include <stdio.h>

#include "host/system.h"

static int shown_width;

void progress_show(const char *format, ...) {
    if (!system_errors_reach_a_terminal()) return;
    progress_clear();
    va_list args;
    va_start(args, format);
    shown_width = vfprintf(stderr, format, args);
    va_end(args);
}

void progress_clear(void) {
    if (shown_width > 0) fprintf(stderr, "\r%*s\r", shown_width, "");
    shown_width = 0;
}
