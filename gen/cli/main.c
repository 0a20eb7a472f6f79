// The rigc command. It never calls setlocale, so numbers are read and printed alike everywhere.
#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "host/interrupt.h"
#include "host/system.h"
#include "support/name_table.h"

static const Command *const commands[] = {&export_command,  &gen_command,   &check_command, &verify_command,
                                          &preview_command, &build_command, &eval_command,  &solve_command,
                                          &info_command,    &expr_command};

static void print_overview(FILE *stream) {
    fputs("usage: rigc COMMAND [ARGUMENTS]\n\nCompiles Blender rigs to C.\n\nCommands:\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  -h, --help     show this help; `rigc COMMAND --help` shows a command's\n"
          "      --version  show the version\n"
          "\nEnvironment:\n"
          "  BLENDER  Blender, 3.4 or later (default: blender on the PATH, or where its installer put it)\n"
          "  CC       the C compiler of verify and build (default: cc)\n"
          "  CLANG    the C compiler of preview and build --for web (default: clang)\n"
          "  NPM      what preview fetches three.js with (default: npm)\n"
          "  TMPDIR   where temporary files go (on Windows: TMP)\n"
          "\nA program's variable is its path, or a command with arguments and quotes. No shell expands it.\n"
          "The exit status is 0 for success, 1 for bad input or a failed check, and 2 for wrong usage.\n",
          stream);
}

static Status run_named(const char *program, char *const *words, int count) {
    const char *name = words[0];
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
        if (strcmp(names[i], name) == 0) return command_run(commands[i], program, words, count);
    }
    Arena arena = {0};
    Diag diag = {.file = "rigc", .stream = stderr};
    diag_error(&diag, NULL, "unknown %s \"%s\"%s", name[0] == '-' ? "option" : "command", name,
               names_suggest(&arena, name, names, COUNT_OF(names)));
    fputs("usage: rigc COMMAND [ARGUMENTS]\nRun `rigc --help` for the commands.\n", stderr);
    arena_free(&arena);
    return STATUS_USAGE;
}

static Status run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "help") == 0 && argc > 2)
        return run_named(argv[0], (char *[]){argv[2], "--help", NULL}, 2);
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        print_overview(stdout);
    else if (strcmp(first, "--version") == 0)
        puts("rigc " RIGC_VERSION);
    else
        return run_named(argv[0], argv + 1, argc - 1);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    system_start();
    Status status = run(argc, argv);
    interrupt_deliver();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "rigc: error: cannot write to standard output: %s\n", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)status;
}
