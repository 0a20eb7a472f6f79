#include <limits.h>
#include <string.h>

#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "cli/sources.h"
#include "emit/names.h"
#include "host/files.h"
#include "host/process.h"
#include "host/system.h"
#include "support/utf8.h"

enum { DEFAULT_POSES = 200, SEED_COUNT = 1000000000 };

static const Option options[] = {
    {"--float", NULL, "test single precision alone, and let it decide the exit status", 0},
    {"--force", NULL, "read a file from a newer Blender", 0},
    {0},
};

typedef struct {
    const Arguments *arguments;
    Compilation compilation;
    RuntimeFiles runtime;
    const char *scratch, *stem;
} Verification;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_DID_NOT_RUN } Outcome;

static const char *main_source(Verification *verification) {
    const Rig *rig = verification->compilation.program->rig;
    Arena *arena = verification->arguments->arena;
    const char *prefix = asset_prefix(rig->asset, arena);
    return arena_format(
        arena,
        "#include <stdio.h>\n"
        "#include \"%s.h\"\n"
        "static void print(void *stream, const char *text) { fputs(text, (FILE *)stream); }\n"
        "int main(void) {\n"
        "    static rig_real scratch[RIG_SELFTEST_SCRATCH(%zu)];\n"
        "    static const rig_poses *const list[] = {&%s_test_poses, NULL};\n"
        "    return !rig_selftest_all(list, scratch, sizeof scratch / sizeof *scratch, print, stdout);\n"
        "}\n",
        verification->stem, rig->bone_count, prefix);
}

static bool write_sources(Verification *verification) {
    Compilation *compilation = &verification->compilation;
    Sources sources = {.arena = verification->arguments->arena, .folder = verification->scratch};
    sources_add_emitted(&sources, compilation_emit(compilation));
    verification->stem = asset_file_stem(compilation->program->rig->asset, sources.arena);

    // no asset's file has this name, since their stems have no dot
    const char *text = main_source(verification);
    OutputFile main_file = {path_join(sources.arena, sources.folder, "verify.main.c"), text, strlen(text)};
    ARENA_PUSH(sources.arena, sources.files, sources.count, main_file);
    return output_write(sources.files, sources.count, stderr);
}

static bool build(Verification *verification, bool in_float, const char *program) {
    Arena *arena = verification->arguments->arena;
    const char *scratch = verification->scratch;
    Process cc = {.arena = arena};
    process_add_command(&cc, "CC", "cc");
    const char *words[] = {"-O2", "-o", program, path_join(arena, scratch, "verify.main.c"),
                           arena_format(arena, "%s/%s.c", scratch, verification->stem)};
    if (in_float) process_add(&cc, "-DRIG_FLOAT");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(&cc, words[i]);

    progress_show("Compiling the C in %s", in_float ? "float" : "double");
    bool built = process_run_compiler(&cc, &verification->compilation.diag);
    progress_clear();
    return built;
}

static bool collect_line(void *lines, const char *line) {
    text_format(lines, "%s\n", line);
    return true;
}

static Outcome test_precision(Verification *verification, bool in_float, Text *lines) {
    Process test = {.arena = verification->arguments->arena, .take_line = collect_line, .context = lines};
    const char *program = path_join(test.arena, verification->scratch, in_float ? "float.exe" : "double.exe");
    if (!build(verification, in_float, program)) return TEST_DID_NOT_RUN;
    process_add(&test, program);
    bool passed = process_run(&test);
    if (test.ending == PROCESS_EXITED && lines->bytes && strstr(lines->bytes, "ACRES_RIG_SELFTEST_DONE"))
        return passed ? TEST_PASSED : TEST_FAILED;
    if (test.ending == PROCESS_INTERRUPTED) return TEST_DID_NOT_RUN;
    diag_error(&verification->compilation.diag, NULL, "the compiled self-test %s before its result",
               process_ending(&test));
    note_lines(&verification->compilation.diag, lines->bytes);
    return TEST_DID_NOT_RUN;
}

// Standard output has one precision's lines, so that scripts find one result for the rig.
static bool test_compiled(Verification *verification) {
    Diag *diag = &verification->compilation.diag;
    bool float_alone = option_value(verification->arguments, "--float") != NULL;
    bool refuses_float = verification->compilation.float_fault != NULL;
    report_float_fault(&verification->compilation, !float_alone);
    if (float_alone && refuses_float) return false;

    Text lines = {0};
    Outcome outcome = test_precision(verification, float_alone, &lines);
    if (outcome != TEST_DID_NOT_RUN) print_lines(lines.bytes);
    text_free(&lines);
    if (outcome == TEST_FAILED && check_has_culprit(&verification->compilation.check))
        report_mismatch(&verification->compilation, false);
    else if (outcome == TEST_FAILED)
        diag_error(diag, NULL, "the compiled C does not reproduce Blender's poses");
    if (outcome != TEST_PASSED || float_alone || refuses_float) return outcome == TEST_PASSED;

    outcome = test_precision(verification, true, &lines);
    if (outcome == TEST_FAILED) {
        diag_error(diag, NULL, "the compiled C passes in double, but not with -DRIG_FLOAT");
        note_lines(diag, lines.bytes);
    }
    text_free(&lines);
    return outcome == TEST_PASSED;
}

static Status export_and_test(Verification *verification) {
    const Arguments *arguments = verification->arguments;
    ExportJob job = {.blend = arguments->operands[0],
                     .map = path_join(arguments->arena, verification->scratch, "map.json"),
                     .poses = DEFAULT_POSES,
                     .seed = (long)(system_fresh_number() % SEED_COUNT)};
    Status status = blender_export(arguments, &job);
    if (status != STATUS_OK) return status;
    fprintf(stderr, "%s: note: --seed %ld repeats these poses\n", utf8_printable(arguments->arena, job.blend),
            job.seed);
    bool compiled = compile_map(&verification->compilation, job.map, job.blend);

    // A standalone rig spares the C compiler most of the runtime.
    verification->compilation.options =
        (EmitOptions){.standalone = verification->runtime, .most_poses = INT_MAX};
    if (compiled) report_redrawn_poses(&verification->compilation);
    bool passed = compiled && write_sources(verification) && test_compiled(verification);
    bool is_refused = !compiled || check_has_culprit(&verification->compilation.check);
    compilation_free(&verification->compilation);
    if (!passed && is_refused) blender_offer_way_out(arguments, &job);
    return passed ? STATUS_OK : STATUS_FAILED;
}

static Status run(const Arguments *arguments) {
    Verification verification = {.arguments = arguments, .runtime = read_runtime(arguments)};
    if (!verification.runtime.count) return STATUS_FAILED;
    verification.scratch = scratch_create(arguments->arena);
    if (!verification.scratch) return STATUS_FAILED;
    Status status = export_and_test(&verification);
    folder_remove(verification.scratch);
    return status;
}

const Command verify_command = {
    .name = "verify",
    .usage = "MODEL.blend [OPTIONS]",
    .summary = "Test the compiled C against fresh poses from Blender",
    .details =
        "Exports 200 poses with a new seed, compiles the C with $CC (default: cc), runs its self-test and\n"
        "prints the lines. Single precision is tested next, unless the C refuses to build in it, which a\n"
        "warning says. No file is left behind.\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a .blend file",
    .run = run,
};
