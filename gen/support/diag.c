#include "support/diag.h"

PRINTF_LIKE(4, 0)
static void report(const Diag *diag, const char *severity, const char *place, const char *format,
                   va_list args) {
    fprintf(diag->stream, "%s: %s: ", diag->file, severity);
    if (place) fprintf(diag->stream, "%s: ", place);
    vfprintf(diag->stream, format, args);
    fputc('\n', diag->stream);
}

void diag_error(Diag *diag, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(diag, "error", place, format, args);
    va_end(args);
    diag->error_count++;
}

void diag_warning(Diag *diag, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(diag, "warning", place, format, args);
    va_end(args);
}
