// Paths, files and folders.
#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "host/files.h"
#include "host/native.h"
#include "host/system.h"
#include "host/windows/errors.h"

bool native_is_separator(char c) {
    return c == '/' || c == '\\';
}

size_t native_root_length(const char *path) {
    size_t drive = isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    return drive + native_is_separator(path[drive]);
}

const char *path_resolve(Arena *arena, const char *path) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    DWORD size = GetFinalPathNameByHandleA(file, NULL, 0, 0) + 1;
    char *real = ARENA_NEW(arena, char, size);
    GetFinalPathNameByHandleA(file, real, size, 0);
    CloseHandle(file);

    // it comes as \\?\C:\folder or \\?\UNC\server\folder, after which "/" would not be a separator
    const char *shared = text_after(real, "\\\\?\\UNC\\");
    return shared ? arena_format(arena, "\\\\%s", shared) : text_after(real, "\\\\?\\");
}

int native_make_folder(const char *path) {
    return _mkdir(path) == 0 ? 0 : errno;
}

// It takes the permissions of its parent, which for temporary files and caches is the user's own.
const char *folder_make_unique(const char *prefix, Arena *arena) {
    for (unsigned long number = system_fresh_number();; number++) {
        const char *folder = arena_format(arena, "%s%lx", prefix, number);
        if (_mkdir(folder) == 0) return folder;
        if (errno != EEXIST) return NULL;
    }
}

void folder_remove(const char *folder) {
    Arena arena = {0};
    const char **names = NULL;
    size_t count = 0;
    if (!(GetFileAttributesA(folder) & FILE_ATTRIBUTE_REPARSE_POINT))
        folder_list(folder, &names, &count, &arena);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_join(&arena, folder, names[i]);
        if (!DeleteFileA(path)) folder_remove(path);
    }
    RemoveDirectoryA(folder);
    arena_free(&arena);
}

// A new file takes the permissions of its folder.
FILE *native_create(const char *path, const char *model) {
    (void)model;
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

int native_replace(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : last_error();
}
