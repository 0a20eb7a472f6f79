// Lets work that has temporary files or a child process tidy up before Ctrl-C or a kill ends the program.
#ifndef HOST_INTERRUPT_H
#define HOST_INTERRUPT_H

#include <stdbool.h>

// From now on the first such signal is only noted.
void interrupt_defer(void);
bool interrupt_is_pending(void);

// Ends the program by the noted signal, if there is one.
void interrupt_deliver(void);

#endif
