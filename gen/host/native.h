// What the rest of gen/host asks of one system's folder. That folder also defines all of system.h and
// interrupt.h, and path_resolve, folder_make_unique and folder_remove. An int result is 0 or an errno value.
#ifndef HOST_NATIVE_H
#define HOST_NATIVE_H

#include <stdio.h>

#include "support/text.h"

bool native_is_separator(char c);
size_t native_root_length(const char *path); // 0 for a relative path

int native_make_folder(const char *path);

// Opens a file that must be new, with the permissions of `model` if that exists. NULL, with errno set, on
// failure.
FILE *native_create(const char *path, const char *model);

// Renames in one step, over any file that is there.
int native_replace(const char *from, const char *to);

// `length` is the room at `utf8`, and then what was used. May change `bytes`. False if they are not of that
// encoding.
bool native_to_utf8(const char *encoding, char *bytes, size_t size, char *utf8, size_t *length);

long native_process_id(void);
bool native_process_exists(long id);
double native_seconds(void); // since some fixed moment

// Whether a backslash in a command escapes the next character.
extern const bool native_has_escapes;
bool native_is_program(const char *path);

// The program that a command's first word names, or NULL.
const char *native_find_program(const char *name, Arena *arena);

// Where an installer has put Blender, or NULL.
const char *native_installed_blender(Arena *arena);

// A running program, with no input and with its output and errors in one pipe.
typedef struct Child Child;
typedef struct {
    bool crashed;
    int code; // the exit status, or what it crashed with
} ChildExit;

int child_start(Child **started, const char *const *words, size_t count, Arena *arena);

// Waits at most that long for output, and returns the number of bytes that came.
size_t child_read(Child *child, char *bytes, size_t size, int milliseconds);
bool child_has_ended(Child *child, ChildExit *how);

// Ends it with all that it started, and waits for that.
void child_kill(Child *child);
void child_close(Child *child);

// "signal 11, Segmentation fault"
const char *child_crash_text(int code, Arena *arena);

#endif
