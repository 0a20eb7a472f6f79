#include "emit/spelling.h"

#include "emit/names.h"
#include "emit/table.h"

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
    [OP_IS_FINITE] = {.function = "is_finite"},
    [OP_FINITE] = {.function = "finite"},
};

static void spell_operation(const Speller *speller, IrValue value, Binding least);

static const IrNode *node_of(const Speller *speller, IrValue value) {
    return &speller->ir->nodes[value];
}

// In brackets if it binds less tightly than `least`. A constant stays a scalar.
static void spell_operand(const Speller *speller, IrValue value, Binding least) {
    const IrNode *node = node_of(speller, value);
    if (speller->identifiers[value])
        text_add(speller->out, speller->identifiers[value]);
    else if (node->op == OP_TRUTH)
        text_add(speller->out, value == IR_TRUE ? "true" : "false");
    else if (node->op == OP_CONST)
        add_explained_real(speller->out, node->number);
    else
        spell_operation(speller, value, least);
}

void spell_value(const Speller *speller, IrValue value) {
    const IrNode *node = node_of(speller, value);
    bool splat = speller->lanes && node->op == OP_CONST;
    if (splat) text_add(speller->out, "rig_lanes_splat(");
    if (value == IR_ZERO || value == IR_ONE) {
        text_add(speller->out, value == IR_ONE ? "1" : "0");
    } else {
        spell_operand(speller, value, BINDS_CHOICE);
    }
    if (splat) text_add(speller->out, ")");
}

static void spell_call(const Speller *speller, const IrNode *node) {
    static const char *const tiers[] = {"_wide", "_narrow", "_slight"};
    text_add(speller->out, speller->lanes ? "rig_lanes_" : "rig_");
    text_add(speller->out, spellings[node->op].function);
    if (node->op == OP_SIN || node->op == OP_COS) text_add(speller->out, tiers[(int)node->number]);
    for (int i = 0; i < ir_ops[node->op].operand_count; i++) {
        text_add(speller->out, i ? ", " : "(");
        spell_value(speller, node->args[i]);
    }
    text_add(speller->out, ")");
}

// A minimum of a maximum, with constant bounds.
static bool is_clamp(const Speller *speller, const IrNode *node) {
    const IrNode *inner = node_of(speller, node->args[0]);
    return node->op == OP_MIN && inner->op == OP_MAX && !speller->identifiers[node->args[0]] &&
           ir_is_const(speller->ir, node->args[1], NULL) && ir_is_const(speller->ir, inner->args[1], NULL);
}

static void spell_clamp(const Speller *speller, const IrNode *node) {
    const IrNode *inner = node_of(speller, node->args[0]);
    const IrValue operands[] = {inner->args[0], inner->args[1], node->args[1]};
    text_add(speller->out, speller->lanes ? "rig_lanes_clamp" : "rig_clamp");
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        text_add(speller->out, i ? ", " : "(");
        spell_value(speller, operands[i]);
    }
    text_add(speller->out, ")");
}

static void spell_infix(const Speller *speller, const IrNode *node) {
    Binding binding = spellings[node->op].binding;
    const IrNode *first = node_of(speller, node->args[0]);
    if (node->op == OP_MUL && first->op == OP_CONST && first->number == -1) {
        text_add(speller->out, "-");
        spell_operand(speller, node->args[1], BINDS_UNARY);
    } else if (node->op == OP_ADD && first->op == OP_CONST) {
        spell_operand(speller, node->args[1], BINDS_SUM);
        text_add(speller->out, first->number < 0 ? " - " : " + ");
        add_explained_real(speller->out, first->number < 0 ? -first->number : first->number);
    } else {
        spell_operand(speller, node->args[0], binding >= BINDS_SUM ? binding : binding + 1);
        text_add(speller->out, spellings[node->op].infix);
        spell_operand(speller, node->args[1], binding + 1);
    }
}

static void spell_operation(const Speller *speller, IrValue value, Binding least) {
    const IrNode *node = node_of(speller, value);
    bool lanes = speller->lanes;
    if (node->op == OP_RESULT) {
        text_format(speller->out, "%s[%d]", speller->identifiers[node->args[0]], (int)node->number);
    } else if (node->op == OP_NOT && !lanes) {
        text_add(speller->out, least > BINDS_LOGIC + 1 ? "(!" : "!");
        spell_operand(speller, node->args[0], BINDS_UNARY);
        if (least > BINDS_LOGIC + 1) text_add(speller->out, ")");
    } else if (is_clamp(speller, node)) {
        spell_clamp(speller, node);
    } else if (spellings[node->op].function && (lanes || !spellings[node->op].infix)) {
        spell_call(speller, node);
    } else {
        bool brackets = spellings[node->op].binding < least;
        if (brackets) text_add(speller->out, "(");
        spell_infix(speller, node);
        if (brackets) text_add(speller->out, ")");
    }
}

void spell_definition(const Speller *speller, IrValue value) {
    spell_operation(speller, value, BINDS_CHOICE);
}

const char *spell_type(const Speller *speller, IrValue value) {
    bool is_condition = ir_ops[node_of(speller, value)->op].is_condition;
    if (speller->lanes) return is_condition ? "rig_mask" : "rig_lanes";
    return is_condition ? "bool" : "rig_real";
}

static void spell_table(Text *out, const IrCall *call, const char *indent, const char *stem,
                        const char *suffix) {
    text_format(out, "%s/* As %s lays it out for %s. */\n", indent, call->solver->header, call->solver->name);
    text_format(out, "%sstatic const rig_real %s%s[] = {", indent, stem, suffix);
    for (size_t i = 0; i < call->table_count; i++) {
        const char *label = call->labels ? call->labels[i] : NULL;
        if (label) {
            text_format(out, "\n%s    /* ", indent);
            add_comment_text(out, label);
            text_add(out, " */");
        }
        if (label || i == 0) text_format(out, "\n%s   ", indent);
        text_add(out, " ");
        add_table_real(out, call->table[i]);
        text_add(out, ",");
    }
    text_format(out, "\n%s};\n", indent);
}

void spell_shared_table(Text *out, const IrCall *call, const char *suffix) {
    text_add(out, "\n");
    spell_table(out, call, "", call->shared_table, suffix);
}

static void spell_results(const Speller *speller, const IrCall *site, const char *indent,
                          const char *results) {
    text_format(speller->out, "%s%s %s[%zu];\n", indent, spell_type(speller, IR_ZERO), results,
                site->out_count + (speller->lanes ? 0 : site->scratch_count));
}

// The inputs are assigned one by one, since an initialiser may compile to a call of memset.
void spell_solver_block(const Speller *speller, const IrCall *site, const char *results, const char *then) {
    Text *out = speller->out;
    const char *type = spell_type(speller, IR_ZERO), *table = site->table_count ? "table" : "NULL";
    text_add(out, "    {\n");
    if (site->shared_table)
        text_format(out, "        const rig_real *table = %s%s;\n", site->shared_table,
                    speller->table_suffix);
    else if (site->table_count)
        spell_table(out, site, "        ", "table", "");
    text_format(out, "        %s in[%zu];\n", type, site->in_count);
    if (speller->lanes)
        text_format(out, "        rig_real lane[%zu];\n",
                    site->in_count + site->out_count + site->scratch_count);
    if (then) spell_results(speller, site, "        ", results);
    for (size_t i = 0; i < site->in_count; i++) {
        text_format(out, "        in[%zu] = ", i);
        spell_value(speller, site->in[i]);
        text_add(out, ";\n");
    }
    if (speller->lanes) {
        text_format(out, "        rig_lanes_solve(%s, %s, in, %zu, %s, %zu, lane, %s);\n", site->solver->name,
                    table, site->in_count, results, site->out_count, site->is_optional ? "&in[0]" : "NULL");
    } else {
        text_format(out, "        %s(%s, in, %s);\n", site->solver->name, table, results);
    }
    if (then) text_format(out, "        %s;\n", then);
    text_add(out, "    }\n");
}

void spell_solver_call(const Speller *speller, IrValue call) {
    const IrCall *site = &speller->ir->calls[(size_t)node_of(speller, call)->number];
    const char *results = speller->identifiers[call];
    spell_results(speller, site, "    ", results);
    spell_solver_block(speller, site, results, NULL);
}

// A condition travels as 1 or 0.
void spell_carry_store(const Speller *speller, IrValue value, int slot) {
    const char *name = speller->identifiers[value];
    text_format(speller->out, "    carry[%d] = ", slot);
    if (!ir_ops[node_of(speller, value)->op].is_condition)
        text_format(speller->out, "%s;\n", name);
    else if (speller->lanes)
        text_format(speller->out, "rig_lanes_select(%s, rig_lanes_splat(1), rig_lanes_splat(0));\n", name);
    else
        text_format(speller->out, "rig_select(%s, 1, 0);\n", name);
}

void spell_carry_load(const Speller *speller, IrValue value, int slot) {
    bool is_condition = ir_ops[node_of(speller, value)->op].is_condition;
    const char *test = speller->lanes ? "rig_lanes_less(rig_lanes_splat(0), " : "rig_less(0, ";
    text_format(speller->out, "%scarry[%d]%s", is_condition ? test : "", slot, is_condition ? ")" : "");
}
