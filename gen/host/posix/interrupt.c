#include "host/interrupt.h"

#include <signal.h>

#include "support/arena.h"

static volatile sig_atomic_t pending;

static void note(int number) {
    pending = number;
    signal(number, SIG_DFL);
}

void interrupt_defer(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action.sa_handler = note;
        sigaction(numbers[i], &action, NULL);
    }
}

bool interrupt_is_pending(void) {
    return pending != 0;
}

void interrupt_deliver(void) {
    if (!pending) return;
    signal(pending, SIG_DFL);
    raise(pending);
}
