// A package for pip: the rig as a shared library, and a module that calls it through ctypes.
#include "emit/names.h"
#include "host/files.h"
#include "targets/target.h"

static bool compile_library(const Build *build, const char *library) {
    const char *const words[] = {arena_format(build->arena, "-DHAS_OUTPUTS=%d", build->rig->output_count > 0),
                                 arena_format(build->arena, "-DHAS_JACOBIAN=%d",
                                              build->rig->output_count && build->rig->control_count),
                                 path_join(build->arena, build->own_files, "glue.c"), NULL};
    return build_library(build, library, words);
}

bool build_for_python(Build *build) {
    static const char mark[] = "# " BUILD_MARK " Do not edit.\n";
    Arena *arena = build->arena;
    const char *name = asset_prefix(build->rig->asset, arena), *own = build->own_files;
    const char *library = path_join(arena, build->scratch, "librig.so");
    build_add(build, path_join(arena, name, "py.typed"), "", 0);
    return compile_library(build, library) &&
           build_add_file(build, path_join(arena, name, "librig.so"), library, "") &&
           build_add_file(build, path_join(arena, name, "__init__.py"), path_join(arena, own, "binding.py"),
                          mark) &&
           build_add_file(build, "setup.py", path_join(arena, own, "setup.py"), mark) &&
           build_add_file(build, "pyproject.toml", path_join(arena, own, "pyproject.toml.in"),
                          arena_format(arena, "%s[project]\nname = \"%s\"\n", mark, name));
}
