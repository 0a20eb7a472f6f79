#include "analysis/ranges.h"
#include "cli/command.h"
#include "cli/compilation.h"
#include "map/map.h"
#include "support/utf8.h"

static const Option options[] = {
    {"--ranges", NULL, "also report cylinder lengths, flips and domain errors within the controls' ranges",
     0},
    {0},
};

static bool self_test(Compilation *compilation) {
    report_redrawn_poses(compilation);
    compile_through(compilation, STAGE_CHECK);
    CheckResult result = compilation->check;
    print_lines(result.lines);
    if (check_has_culprit(&result))
        report_mismatch(compilation, false);
    else if (!result.passes)
        diag_error(&compilation->diag, NULL, "the map has no test poses or checks to check it against");
    report_float_fault(compilation, true);
    return result.passes;
}

static bool check_map(const char *path, bool with_ranges) {
    Compilation compilation;
    bool loaded = compile_map(&compilation, path, path);
    if (!loaded)
        printf("ACRES_RIG_SELFTEST %s FAIL load: %s\n", utf8_printable(&compilation.arena, path),
               compilation.diag.first_error);
    bool passes = loaded && self_test(&compilation);
    if (loaded && with_ranges) report_ranges(compilation.program, &compilation.diag);
    compilation_free(&compilation);
    return passes;
}

static Status run(const Arguments *arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0); // keeps the lines in order with the messages, in a log that has both
    size_t checked = 0;
    size_t passed = 0;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (arguments->operand_count > 1 && map_is_part_file(path)) continue; // as rigs/*.json gives them
        checked++;
        passed += check_map(path, option_value(arguments, "--ranges") != NULL);
    }
    printf("ACRES_RIG_SELFTEST_DONE passed=%zu of %zu\n", passed, checked);
    return checked && passed == checked ? STATUS_OK : STATUS_FAILED;
}

const Command check_command = {
    .name = "check",
    .usage = "MAP.json... [--ranges]",
    .summary = "Run the self-test on rig maps, without a C compiler",
    .details = "A rig passes when every bone is within 0.1 mm and 0.01 degrees of every pose that Blender\n"
               "computed, and the map's own checks hold. A map with neither fails.\n",
    .options = options,
    .first_operand = "a map",
    .takes_more_operands = true,
    .run = run,
};
