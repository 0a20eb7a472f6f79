#include "cli/preview_three.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

#include "host/files.h"
#include "host/output.h"
#include "host/process.h"
#include "host/system.h"

static const char *package_in(const char *folder, Arena *arena) {
    return path_join(arena, folder, "node_modules/three");
}

static bool is_package(const char *folder, Arena *arena) {
    return file_read_error(path_join(arena, folder, "package.json")) == 0;
}

// Empty if the file cannot be read, which npm then reports.
static const char *viewer_file(const char *viewer, const char *name, Arena *arena) {
    Text contents = {0};
    file_read(path_join(arena, viewer, name), SIZE_MAX, &contents);
    return text_finish(&contents, arena);
}

static const char *pinned_version(const char *viewer, Arena *arena) {
    json_t *package = json_load_file(path_join(arena, viewer, "package.json"), 0, NULL);
    const char *version = "";
    json_unpack(package, "{s{ss}}", "dependencies", "three", &version);
    version = arena_copy(arena, version, strlen(version));
    json_decref(package);
    return version;
}

static const char *cache_folder(const char *fallback, Arena *arena) {
    const char *base = system_cache_folder(arena);
    const char *folder = base ? path_join(arena, base, "rigc") : fallback;
    return folder_make(folder, arena) == 0 ? folder : fallback;
}

// The lock file's hash makes npm refuse any other bytes than the ones that were tested.
static bool fetch(const char *viewer, const char *folder, const char *version, Arena *arena) {
    const char *const manifests[] = {"package.json", "package-lock.json"};
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        const char *text = viewer_file(viewer, manifests[i], arena);
        OutputFile copy = {path_join(arena, folder, manifests[i]), text, strlen(text)};
        if (!output_write(&copy, 1, stderr)) return false;
    }
    Process npm = {.arena = arena};
    process_add_command(&npm, "NPM", "npm");
    const char *const words[] = {"ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(&npm, words[i]);
    if (process_run(&npm)) return true;
    if (npm.ending == PROCESS_INTERRUPTED) return false;
    Diag diag = {.file = "rigc", .stream = stderr};
    diag_error(&diag, NULL, "the viewer needs three.js %s, and npm (%s) %s", version, npm.words[0],
               process_ending(&npm));
    process_note_tail(&npm, &diag);
    diag_note(&diag, "install npm (Debian: apt install npm) and run this once with a network,");
    diag_note(&diag, "or unpack the npm package three@%s as %s", version, package_in(viewer, arena));
    return false;
}

const char *three_folder(const char *viewer, const char *scratch, Arena *arena) {
    if (is_package(package_in(viewer, arena), arena)) return package_in(viewer, arena);
    const char *version = pinned_version(viewer, arena);
    const char *cached = arena_format(arena, "%s/three-%s", cache_folder(scratch, arena), version);
    if (is_package(cached, arena)) return cached;

    // The package gets its name only once it is whole. Of two runs at once, either may win.
    const char *staging = folder_make_unique(arena_format(arena, "%s.", cached), arena);
    if (!staging) return fetch(viewer, scratch, version, arena) ? package_in(scratch, arena) : NULL;
    fprintf(stderr, "rigc: note: fetching three.js %s with npm, to keep in %s\n", version, cached);
    bool fetched = fetch(viewer, staging, version, arena);
    if (fetched) (void)rename(package_in(staging, arena), cached);
    folder_remove(staging);
    return fetched ? cached : NULL;
}
