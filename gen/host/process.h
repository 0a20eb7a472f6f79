// Runs another program, without a shell.
#ifndef HOST_PROCESS_H
#define HOST_PROCESS_H

#include "support/diag.h"

enum { PROCESS_TAIL_LINES = 15 };

// Set `arena`, zero the rest, and add the words of the command.
typedef struct {
    Arena *arena;
    const char **words;
    size_t word_count;

    // Optional. Sees each line of the program's output and errors, and returns true if it took the line.
    bool (*take_line)(void *context, const char *line);
    void *context;
    long patience_seconds; // it is killed after this long without a line being taken; 0 waits for ever

    // Set by process_run.
    enum { PROCESS_EXITED, PROCESS_NOT_STARTED, PROCESS_CRASHED, PROCESS_HUNG, PROCESS_INTERRUPTED } ending;
    int code;                           // the exit status, the errno value or the signal
    char tail[PROCESS_TAIL_LINES][256]; // a ring of the last lines that were not taken
    size_t tail_count;
} Process;

void process_add(Process *process, const char *word);

// Adds the command in an environment variable, or else `fallback`. Unless it is the path of a program, it is
// split at spaces outside quotes, so that it can hold arguments.
void process_add_command(Process *process, const char *variable, const char *fallback);

// Adds $BLENDER, or else the Blender on the PATH, or else the one that an installer has put in its usual
// place.
void process_add_blender(Process *process);

// True if the program ran and exited with 0.
bool process_run(Process *process);

// Runs $CC, and reports why it failed.
bool process_run_compiler(Process *cc, Diag *diag);

// How it ended, to follow the program's name: "crashed (Segmentation fault)".
const char *process_ending(const Process *process);

// Adds its last lines to the last message.
void process_note_tail(const Process *process, Diag *diag);

#endif
