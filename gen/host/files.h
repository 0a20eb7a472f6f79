// Files and folders. output.h writes files.
#ifndef HOST_FILES_H
#define HOST_FILES_H

#include "host/paths.h"

// What is at a path, with links followed. A stream is a device or a pipe.
typedef enum { FILE_MISSING, FILE_EMPTY, FILE_FILLED, FILE_FOLDER, FILE_STREAM } FileKind;
FileKind file_kind(const char *path);

// 0 if the file can be read, or else an errno value.
int file_read_error(const char *path);

// Appends a file, or a pipe, to `contents`, which then ends in a NUL. Returns 0 or an errno value, which
// is EFBIG for more than `limit` bytes.
int file_read(const char *path, size_t limit, Text *contents);

// Whether the file can be read and holds exactly these bytes.
bool file_holds(const char *path, const char *bytes, size_t size);

// Fills `head` with the start of a regular file and a NUL. Any other path gives an empty string.
void file_read_head(const char *path, char *head, size_t size);

// The names in a folder, in byte order. False if it cannot be read.
bool folder_list(const char *folder, const char ***names, size_t *count, Arena *arena);

// Makes the folder and those above it. Returns 0 or an errno value.
int folder_make(const char *folder, Arena *arena);

// A new folder for this user alone, whose path starts with `prefix`. NULL, with errno set, if it cannot be
// made.
const char *folder_make_unique(const char *prefix, Arena *arena);

// With all that it holds. Links are not followed.
void folder_remove(const char *folder);

#endif
