#include "host/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include "host/files.h"
#include "host/native.h"

enum { LONGEST_PATH = 1 << 15 };

static UINT console_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}

// What is printed is the same bytes as on any other system.
void system_start(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

bool system_errors_reach_a_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

const char *system_executable(const char *name, Arena *arena) {
    char *path = ARENA_NEW(arena, char, LONGEST_PATH);
    return GetModuleFileNameA(NULL, path, LONGEST_PATH) ? path : name;
}

// Only the PATH is searched, and not the current folder, which may hold anything.
const char *native_find_program(const char *name, Arena *arena) {
    static const char *const suffixes[] = {".exe", ".cmd", ".bat"};
    const char *folders = getenv("PATH");
    char *path = ARENA_NEW(arena, char, LONGEST_PATH);
    if (path_name(name) != name) {
        const char *file = native_is_program(name) ? name : arena_format(arena, "%s.exe", name);
        return native_is_program(file) ? path_absolute(arena, file) : NULL;
    }
    for (size_t i = 0; folders && i < COUNT_OF(suffixes); i++)
        if (SearchPathA(folders, name, suffixes[i], LONGEST_PATH, path, NULL)) return path;
    return NULL;
}

// The installer makes a folder such as "Blender 4.3" for each release. The newest wins, and Steam's comes
// last.
const char *native_installed_blender(Arena *arena) {
    const char *programs = getenv("ProgramFiles"), *steam_programs = getenv("ProgramFiles(x86)");
    const char *folder = path_join(arena, programs ? programs : "C:/Program Files", "Blender Foundation");
    const char **names = NULL, *found = NULL;
    size_t count = 0;
    long newest = 0;
    folder_list(folder, &names, &count, arena);
    for (size_t i = 0; i < count; i++) {
        const char *number = text_after(names[i], "Blender ");
        char *end = NULL;
        long major = number ? strtol(number, &end, 10) : 0;
        long version = major && *end == '.' ? major * 100 + strtol(end + 1, NULL, 10) : 0;
        const char *path = arena_format(arena, "%s/%s/blender.exe", folder, names[i]);
        if (version <= newest || !native_is_program(path)) continue;
        newest = version;
        found = path;
    }
    if (found || !steam_programs) return found;
    return native_find_program(path_join(arena, steam_programs, "Steam/steamapps/common/Blender/blender.exe"),
                               arena);
}

const char *system_temporary_folder(Arena *arena) {
    char *folder = ARENA_NEW(arena, char, LONGEST_PATH);
    GetTempPathA(LONGEST_PATH, folder);
    return folder;
}

const char *system_cache_folder(Arena *arena) {
    const char *folder = getenv("LOCALAPPDATA");
    return folder ? path_absolute(arena, folder) : NULL;
}

unsigned long system_fresh_number(void) {
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return ticks.LowPart ^ GetCurrentProcessId();
}

long native_process_id(void) {
    return (long)GetCurrentProcessId();
}

bool native_process_exists(long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() != ERROR_INVALID_PARAMETER;
    bool runs = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return runs;
}

double native_seconds(void) {
    return (double)GetTickCount64() / 1000;
}
