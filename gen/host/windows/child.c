// Other programs.
#include <errno.h>
#include <string.h>
#include <windows.h>

#include "host/files.h"
#include "host/native.h"
#include "host/windows/errors.h"

struct Child {
    HANDLE process, output;
    HANDLE job; // holds all that it starts
};

const bool native_has_escapes = false;

bool native_is_program(const char *path) {
    return file_kind(path) == FILE_FILLED;
}

// As the C library splits a command line: backslashes are plain, except before a quote.
static void add_quoted(Text *line, const char *word) {
    text_add(line, line->length ? " \"" : "\"");
    for (const char *at = word; *at; at++) {
        char after = at[strspn(at, "\\")];
        if (after == '"' || after == '\0') text_add(line, "\\");
        text_add_bytes(line, at, 1);
    }
    text_add(line, "\"");
}

// A batch file's words go through cmd.exe, for which no quoting makes some characters plain. NULL if one is
// there.
static char *command_line(const char *program, bool is_batch, const char *const *words, size_t count,
                          Arena *arena) {
    bool is_safe = true;
    Text line = {0};
    for (size_t i = 0; i < count; i++) {
        const char *word = i ? words[i] : program;
        is_safe &= !is_batch || !strpbrk(word, "\"%\r\n");
        add_quoted(&line, word);
    }
    char *text = text_finish(&line, arena);
    if (!is_safe) return NULL;
    return is_batch ? arena_format(arena, "cmd.exe /d /v:off /s /c \"%s\"", text) : text;
}

static int launch(Child *child, const char *program, char *line, HANDLE input, HANDLE output) {
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = output,
                            .hStdError = output};
    PROCESS_INFORMATION started;
    if (!CreateProcessA(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL,
                        NULL, &startup, &started))
        return last_error();
    child->process = started.hProcess;
    child->job = CreateJobObjectA(NULL, NULL);
    AssignProcessToJobObject(child->job, child->process);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return 0;
}

int child_start(Child **started, const char *const *words, size_t count, Arena *arena) {
    Child *child = *started = ARENA_NEW(arena, Child, 1);
    const char *program = native_find_program(words[0], arena);
    if (!program) return ENOENT;
    bool is_batch = path_has_suffix(program, ".cmd") || path_has_suffix(program, ".bat");
    char *line = command_line(program, is_batch, words, count, arena);
    if (!line) return EINVAL;
    if (is_batch) program = native_find_program("cmd.exe", arena);
    if (!program) return ENOENT;

    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE output = NULL;
    if (!CreatePipe(&child->output, &output, &inherited, 1 << 16)) return last_error();
    SetHandleInformation(child->output, HANDLE_FLAG_INHERIT, 0);
    HANDLE input = CreateFileA("NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                               OPEN_EXISTING, 0, NULL);
    int error = launch(child, program, line, input, output);
    CloseHandle(input);
    CloseHandle(output);
    if (error) CloseHandle(child->output);
    return error;
}

// One cannot wait on such a pipe, so this looks at it often.
size_t child_read(Child *child, char *bytes, size_t size, int milliseconds) {
    enum { PAUSE_MILLISECONDS = 10 };
    DWORD ready = 0, count = 0;
    if (PeekNamedPipe(child->output, NULL, 0, NULL, &ready, NULL) && ready)
        ReadFile(child->output, bytes, ready < size ? ready : (DWORD)size, &count, NULL);
    else if (milliseconds)
        WaitForSingleObject(child->process, PAUSE_MILLISECONDS);
    return count;
}

// An exception that ends a program becomes its status, which then starts with 0xC.
bool child_has_ended(Child *child, ChildExit *how) {
    DWORD status = 0;
    if (WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT) return false;
    GetExitCodeProcess(child->process, &status);
    *how = (ChildExit){status >> 28 == 0xC, (int)status};
    return true;
}

void child_kill(Child *child) {
    TerminateJobObject(child->job, 1);
    TerminateProcess(child->process, 1);
    WaitForSingleObject(child->process, INFINITE);
}

void child_close(Child *child) {
    CloseHandle(child->output);
    CloseHandle(child->process);
    CloseHandle(child->job);
}

const char *child_crash_text(int code, Arena *arena) {
    return arena_format(arena, "exception 0x%08X", (unsigned)code);
}
