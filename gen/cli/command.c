#include "cli/command.h"

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/name_table.h"
#include "support/text.h"

static const Option help_option = {"--help", NULL, "show this help", 'h'};

typedef struct {
    const Option **items;
    size_t count;
} OptionList;

static OptionList all_options(const Command *command, Arena *arena) {
    OptionList list = {0};
    const Option *tables[] = {command->options, command->shared_options};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Option *option = tables[i]; option && option->name; option++)
            ARENA_PUSH(arena, list.items, list.count, option);
    ARENA_PUSH(arena, list.items, list.count, &help_option);
    return list;
}

static void print_help(const Command *command, OptionList options, Arena *arena) {
    printf("usage: rigc %s %s\n\n%s.\n%s\nOptions:\n", command->name, command->usage, command->summary,
           command->details);
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        const char *letter = option->letter ? arena_format(arena, "-%c,", option->letter) : "";
        const char *form = arena_format(arena, "%s %s", option->name, option->value ? option->value : "");
        printf("  %-3s %-18s  %s\n", letter, form, option->help);
    }
}

Status usage_error(const Arguments *arguments, const char *format, ...) {
    const Command *command = arguments->command;
    Diag diag = {.file = arena_format(arguments->arena, "rigc %s", command->name), .stream = stderr};
    va_list args;
    va_start(args, format);
    diag_error(&diag, NULL, "%s", arena_vformat(arguments->arena, format, args));
    va_end(args);
    fprintf(stderr, "usage: %s %s\nRun `%s --help` for more.\n", diag.file, command->usage, diag.file);
    return STATUS_USAGE;
}

// What getopt_long returns for the option at `index`: its letter, or a number that is no character.
static int option_code(OptionList options, size_t index) {
    return options.items[index]->letter ? options.items[index]->letter : UCHAR_MAX + 1 + (int)index;
}

static const Option *option_with_code(OptionList options, int code) {
    for (size_t i = 0; i < options.count; i++)
        if (option_code(options, i) == code) return options.items[i];
    return NULL;
}

static Status unknown_option(const Arguments *arguments, OptionList options, const char *word) {
    const char **names = ARENA_NEW(arguments->arena, const char *, options.count);
    for (size_t i = 0; i < options.count; i++)
        names[i] = options.items[i]->name;
    const char *name = arena_copy(arguments->arena, word, strcspn(word, "="));
    return usage_error(arguments, "unknown option \"%s\"%s", name,
                       names_suggest(arguments->arena, name, names, options.count));
}

static Status take_option(Arguments *arguments, OptionList options, int code, const char *word) {
    bool refused = code == '?' || code == ':';
    const Option *option = option_with_code(options, refused ? optopt : code);
    if (!option) return unknown_option(arguments, options, word);
    if (option->value && (refused || !*optarg))
        return usage_error(arguments, "%s needs a value, %s", option->name, option->value);
    if (refused) return usage_error(arguments, "%s takes no value", option->name);
    ARENA_PUSH(arguments->arena, arguments->options, arguments->option_count,
               (GivenOption){option, option->value ? optarg : ""});
    return STATUS_OK;
}

static void take_operand(Arguments *arguments, const char *word) {
    ARENA_PUSH(arguments->arena, arguments->operands, arguments->operand_count, word);
}

static Status parse_words(Arguments *arguments, OptionList options, char *const *words, int count) {
    enum { OPERAND = 1 };
    const char *letters = "-:"; // operands come in their order, and the messages are ours
    struct option *table = ARENA_NEW(arguments->arena, struct option, options.count + 1);
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        table[i] = (struct option){option->name + 2, option->value ? required_argument : no_argument, NULL,
                                   option_code(options, i)};
        if (option->letter)
            letters =
                arena_format(arguments->arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
    }
    while (optind < count) {
        const char *word = words[optind];
        if (arguments->command->operands_may_start_with_dash && !text_after(word, "--") &&
            strcmp(word, "-h") != 0) {
            take_operand(arguments, words[optind++]);
            continue;
        }
        int code = getopt_long(count, words, letters, table, NULL);
        if (code == -1) break;
        if (code == OPERAND)
            take_operand(arguments, optarg);
        else if (take_option(arguments, options, code, word) != STATUS_OK)
            return STATUS_USAGE;
    }
    while (optind < count)
        take_operand(arguments, words[optind++]);
    return STATUS_OK;
}

static Status parse_and_run(Arguments *arguments, char *const *words, int count) {
    const Command *command = arguments->command;
    OptionList options = all_options(command, arguments->arena);
    if (parse_words(arguments, options, words, count) != STATUS_OK) return STATUS_USAGE;
    if (option_value(arguments, "--help")) {
        print_help(command, options, arguments->arena);
        return STATUS_OK;
    }
    if (command->first_operand && !arguments->operand_count)
        return usage_error(arguments, "%s is required", command->first_operand);
    if (!command->takes_more_operands && arguments->operand_count > 1)
        return usage_error(arguments, "unexpected argument \"%s\"", arguments->operands[1]);
    return command->run(arguments);
}

Status command_run(const Command *command, const char *program, char *const *words, int count) {
    Arena arena = {0};
    Arguments arguments = {.command = command, .program = program, .arena = &arena};
    Status status = parse_and_run(&arguments, words, count);
    arena_free(&arena);
    return status;
}

const char *option_value(const Arguments *arguments, const char *name) {
    for (size_t i = arguments->option_count; i > 0; i--)
        if (strcmp(arguments->options[i - 1].option->name, name) == 0) return arguments->options[i - 1].value;
    return NULL;
}

bool parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

bool option_whole_number(const Arguments *arguments, const char *name, long low, long high, long *number) {
    const char *text = option_value(arguments, name);
    double value = 0;
    if (!text) return true;
    if (!parse_number(text, &value) || value != floor(value) || value < (double)low || value > (double)high) {
        usage_error(arguments, "%s takes a whole number from %ld to %ld, not \"%s\"", name, low, high, text);
        return false;
    }
    *number = (long)value;
    return true;
}

bool option_choice(const Arguments *arguments, const char *name, const char *const *choices) {
    const char *value = option_value(arguments, name);
    const char *list = choices[0];
    for (size_t i = 0; choices[i]; i++) {
        if (!value || strcmp(value, choices[i]) == 0) return true;
        if (i)
            list = arena_format(arguments->arena, "%s%s%s", list, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    usage_error(arguments, "%s takes %s, not \"%s\"", name, list, value);
    return false;
}

const char *parse_assignment(const Arguments *arguments, const char *word, double *number) {
    const char *equals = strrchr(word, '=');
    if (!equals || equals == word)
        usage_error(arguments, "expected NAME=NUMBER, not \"%s\"", word);
    else if (!parse_number(equals + 1, number))
        usage_error(arguments, "\"%s\" in \"%s\" is not a finite number", equals + 1, word);
    else
        return arena_copy(arguments->arena, word, (size_t)(equals - word));
    return NULL;
}
