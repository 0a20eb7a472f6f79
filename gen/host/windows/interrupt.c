#include "host/interrupt.h"

#include <stdlib.h>
#include <windows.h>

static volatile LONG pending;

// A second Ctrl-C is left to the system, which ends the program.
static BOOL WINAPI note(DWORD event) {
    (void)event;
    return !InterlockedExchange(&pending, 1);
}

void interrupt_defer(void) {
    SetConsoleCtrlHandler(note, FALSE);
    SetConsoleCtrlHandler(note, TRUE);
}

bool interrupt_is_pending(void) {
    return pending != 0;
}

void interrupt_deliver(void) {
    if (pending) exit((int)STATUS_CONTROL_C_EXIT);
}
