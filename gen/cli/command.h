// A subcommand, and its parsed command line. The help texts are also the manual page.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>

#include "support/diag.h"

#define RIGC_VERSION "0.1.0"

typedef enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE } Status;

typedef struct {
    const char *name;  // "--output"; NULL ends a table
    const char *value; // "DIR", or NULL for a flag
    const char *help;
    char letter; // 'o' for -o, or 0
} Option;

typedef struct {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct {
    const struct Command *command;
    const char *program; // argv[0]
    const char **operands;
    size_t operand_count;
    GivenOption *options;
    size_t option_count;
    Arena *arena; // lasts as long as the command
} Arguments;

typedef struct Command {
    const char *name, *usage, *summary;
    const char *details;                    // lines, each with its newline
    const Option *options, *shared_options; // either may be NULL
    const char *first_operand;              // what it is, if one is required: "a map"
    bool takes_more_operands;
    bool operands_may_start_with_dash;
    Status (*run)(const Arguments *arguments);
} Command;

extern const Command build_command, check_command, eval_command, export_command, expr_command, gen_command,
    info_command, preview_command, solve_command, verify_command;

// Parses the words, of which the first is the command's name, and runs it or shows its help. Call it once.
Status command_run(const Command *command, const char *program, char *const *words, int count);

// The last value given for an option: NULL if there is none, and "" for a flag.
const char *option_value(const Arguments *arguments, const char *name);

// Leaves `number` alone if the option was not given. Reports wrong usage, and then returns false.
bool option_whole_number(const Arguments *arguments, const char *name, long low, long high, long *number);

// Whether the option is absent or one of `choices`, which end in NULL. Otherwise reports wrong usage.
bool option_choice(const Arguments *arguments, const char *name, const char *const *choices);

// False unless all of `text` is a finite number.
bool parse_number(const char *text, double *number);

// Splits NAME=NUMBER at its last "=". Reports wrong usage, and then returns NULL in place of the name.
const char *parse_assignment(const Arguments *arguments, const char *word, double *number);

Status usage_error(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
