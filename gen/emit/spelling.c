// IR values as C expressions. Brackets keep the graph's order of operations, and so its rounding.
#include "emit/writer.h"

typedef enum { BINDS_CHOICE, BINDS_LOGIC, BINDS_COMPARISON, BINDS_SUM, BINDS_PRODUCT, BINDS_UNARY } Binding;

static const struct {
    const char *function; // after rig_ or rig_lanes_
    const char *infix;    // used for scalars, and for vectors if there is no function
    Binding binding;
} spellings[OP_COUNT] = {
    [OP_ADD] = {NULL, " + ", BINDS_SUM},
    [OP_SUB] = {NULL, " - ", BINDS_SUM},
    [OP_MUL] = {NULL, " * ", BINDS_PRODUCT},
    [OP_DIV] = {NULL, " / ", BINDS_PRODUCT},
    [OP_LESS] = {"less", " < ", BINDS_COMPARISON},
    [OP_LESS_EQUAL] = {"less_equal", " <= ", BINDS_COMPARISON},
    [OP_EQUAL] = {"equal", " == ", BINDS_COMPARISON},
    [OP_AND] = {"and", " && ", BINDS_LOGIC},
    [OP_OR] = {"or", " || ", BINDS_LOGIC},
    [OP_NOT] = {.function = "not"},
    [OP_SELECT] = {.function = "select"},
    [OP_ABS] = {.function = "abs"},
    [OP_MIN] = {.function = "min"},
    [OP_MAX] = {.function = "max"},
    [OP_SQRT] = {.function = "sqrt"},
    [OP_FLOOR] = {.function = "floor"},
    [OP_ROUND] = {.function = "round"},
    [OP_REDUCE] = {.function = "reduce"},
    [OP_SIN] = {.function = "sin"},
    [OP_COS] = {.function = "cos"},
    [OP_ATAN2] = {.function = "atan2"},
    [OP_FMOD] = {.function = "fmod"},
    [OP_EXP] = {.function = "exp"},
    [OP_LOG] = {.function = "log"},
    [OP_POW] = {.function = "pow"},
    [OP_FINITE] = {.function = "finite"},
};

static void write_operation(Writer *writer, IrValue value, Binding least);

static const IrNode *node_of(const Writer *writer, IrValue value) {
    return &writer->program->ir->nodes[value];
}

static void write_carried(Writer *writer, IrValue value) {
    bool is_condition = ir_ops[node_of(writer, value)->op].is_condition;
    const char *test = writer->plan->lanes ? "rig_lanes_less(rig_lanes_splat(0), " : "rig_less(0, ";
    text_format(writer->out, "%scarry[%d]%s", is_condition ? test : "",
                writer->schedule.placements[value].carry_slot, is_condition ? ")" : "");
    writer->reads_carry = true;
}

// In brackets if it binds less tightly than `least`. A constant stays a scalar.
static void write_operand(Writer *writer, IrValue value, Binding least) {
    const IrNode *node = node_of(writer, value);
    const IrPlacement *placement = &writer->schedule.placements[value];
    if (node->op == OP_CONST) {
        add_real(writer->out, node->number);
    } else if (node->op == OP_INPUT) {
        writer->control_is_read[(size_t)node->number] = true;
        text_add(writer->out, writer->control_identifiers[(size_t)node->number]);
    } else if (!placement->is_statement) {
        write_operation(writer, value, least);
    } else if (placement->part == writer->part) {
        text_add(writer->out, writer->identifiers[value]);
    } else {
        write_carried(writer, value);
    }
}

void write_value(Writer *writer, IrValue value) {
    const IrNode *node = node_of(writer, value);
    bool splat = writer->plan->lanes && node->op == OP_CONST;
    if (splat) text_add(writer->out, "rig_lanes_splat(");
    if (value == IR_ZERO || value == IR_ONE) {
        text_add(writer->out, value == IR_ONE ? "1" : "0");
    } else {
        write_operand(writer, value, BINDS_CHOICE);
    }
    if (splat) text_add(writer->out, ")");
}

void write_arguments(Writer *writer, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(writer->out, ", ");
        write_value(writer, values[i]);
    }
    text_add(writer->out, ");\n");
    writer->writes_output = true;
}

static void write_call(Writer *writer, const IrNode *node) {
    static const char *const tiers[] = {"_wide", "_narrow", "_slight"};
    text_add(writer->out, writer->plan->lanes ? "rig_lanes_" : "rig_");
    text_add(writer->out, spellings[node->op].function);
    if (node->op == OP_SIN || node->op == OP_COS) text_add(writer->out, tiers[(int)node->number]);
    for (int i = 0; i < ir_ops[node->op].operand_count; i++) {
        text_add(writer->out, i ? ", " : "(");
        write_value(writer, node->args[i]);
    }
    text_add(writer->out, ")");
}

static void write_infix(Writer *writer, const IrNode *node) {
    Binding binding = spellings[node->op].binding;
    const IrNode *first = node_of(writer, node->args[0]);
    if (node->op == OP_MUL && first->op == OP_CONST && first->number == -1) {
        text_add(writer->out, "-");
        write_operand(writer, node->args[1], BINDS_UNARY);
    } else if (node->op == OP_ADD && first->op == OP_CONST) {
        write_operand(writer, node->args[1], BINDS_SUM);
        text_add(writer->out, first->number < 0 ? " - " : " + ");
        add_real(writer->out, first->number < 0 ? -first->number : first->number);
    } else {
        write_operand(writer, node->args[0], binding >= BINDS_SUM ? binding : binding + 1);
        text_add(writer->out, spellings[node->op].infix);
        write_operand(writer, node->args[1], binding + 1);
    }
}

static void write_operation(Writer *writer, IrValue value, Binding least) {
    const IrNode *node = node_of(writer, value);
    bool lanes = writer->plan->lanes;
    if (node->op == OP_RESULT) {
        text_format(writer->out, "%s[%d]", writer->identifiers[node->args[0]], (int)node->number);
    } else if (node->op == OP_NOT && !lanes) {
        text_add(writer->out, least > BINDS_LOGIC + 1 ? "(!" : "!");
        write_operand(writer, node->args[0], BINDS_UNARY);
        if (least > BINDS_LOGIC + 1) text_add(writer->out, ")");
    } else if (spellings[node->op].function && (lanes || !spellings[node->op].infix)) {
        write_call(writer, node);
    } else {
        bool brackets = spellings[node->op].binding < least;
        if (brackets) text_add(writer->out, "(");
        write_infix(writer, node);
        if (brackets) text_add(writer->out, ")");
    }
}

void write_definition(Writer *writer, IrValue value) {
    write_operation(writer, value, BINDS_CHOICE);
}
