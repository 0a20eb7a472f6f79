#include "cli/dump_stage.h"

#include <string.h>

#include "cli/compilation.h"

static bool dump_map(const char *path, Stage stage, const EmitOptions *options) {
    Compilation compilation = {.path = path, .options = *options, .diag = {.file = path, .stream = stderr}};
    bool compiled = compile_through(&compilation, stage);
    Text dump = {0};
    if (compiled) dump_stage(&dump, &compilation);
    print_lines(text_finish(&dump, &compilation.arena));
    compilation_free(&compilation);
    return compiled;
}

Status dump_maps(const Arguments *arguments, const EmitOptions *options) {
    const char *name = option_value(arguments, "--dump"), *known = "";
    Stage stage = STAGE_READ;
    for (; stage < STAGE_COUNT && strcmp(name, stage_name(stage)) != 0; stage++)
        known = arena_format(arguments->arena, "%s%s, ", known, stage_name(stage));
    if (stage == STAGE_COUNT) return usage_error(arguments, "--dump takes one of %snot \"%s\"", known, name);

    bool ok = true;
    for (size_t i = 0; i < arguments->operand_count; i++)
        ok &= dump_map(arguments->operands[i], stage, options);
    return ok ? STATUS_OK : STATUS_FAILED;
}
