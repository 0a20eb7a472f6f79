// The graph's nodes, for passes and emitters. Building a graph takes ir.h alone.
#ifndef IR_NODE_H
#define IR_NODE_H

#include "ir/ir.h"

// X(ID, operands, latency in cycles, the field of IrCounts, gives a condition)
#define IR_OPS(X)                                                                                            \
    X(CONST, 0, 0, total, false)                                                                             \
    X(TRUTH, 0, 0, total, true)                                                                              \
    X(INPUT, 0, 4, total, false)                                                                             \
    X(ADD, 2, 3, adds, false)                                                                                \
    X(SUB, 2, 3, adds, false)                                                                                \
    X(MUL, 2, 3, multiplies, false)                                                                          \
    X(DIV, 2, 11, divides, false)                                                                            \
    X(ABS, 1, 2, others, false)                                                                              \
    X(MIN, 2, 2, comparisons, false)                                                                         \
    X(MAX, 2, 2, comparisons, false)                                                                         \
    X(SQRT, 1, 15, roots, false)                                                                             \
    X(FLOOR, 1, 16, others, false)                                                                           \
    X(ROUND, 1, 6, others, false)                                                                            \
    X(REDUCE, 3, 6, others, false)                                                                           \
    X(SIN, 1, 27, trigonometry, false)                                                                       \
    X(COS, 1, 27, trigonometry, false)                                                                       \
    X(ATAN2, 2, 60, trigonometry, false)                                                                     \
    X(FMOD, 2, 80, calls, false)                                                                             \
    X(EXP, 1, 80, calls, false)                                                                              \
    X(LOG, 1, 80, calls, false)                                                                              \
    X(POW, 2, 160, calls, false)                                                                             \
    X(FINITE, 1, 6, comparisons, false)                                                                      \
    X(IS_FINITE, 1, 3, comparisons, true)                                                                    \
    X(LESS, 2, 3, comparisons, true)                                                                         \
    X(LESS_EQUAL, 2, 3, comparisons, true)                                                                   \
    X(EQUAL, 2, 3, comparisons, true)                                                                        \
    X(NOT, 1, 1, comparisons, true)                                                                          \
    X(AND, 2, 1, comparisons, true)                                                                          \
    X(OR, 2, 1, comparisons, true)                                                                           \
    X(SELECT, 3, 3, comparisons, false)                                                                      \
    X(CALL, 0, 200, calls, false)                                                                            \
    X(RESULT, 1, 3, total, false)

#define IR_OP_ID(id, ...) OP_##id,
typedef enum { IR_OPS(IR_OP_ID) OP_COUNT } IrOp;

typedef struct {
    const char *name;
    int operand_count, latency;
    size_t counter; // an offset into IrCounts; that of `total` for what costs nothing
    bool is_condition;
} IrOpInfo;
extern const IrOpInfo ir_ops[OP_COUNT];

// Which polynomial a SIN or COS uses: the shortest that covers its argument's range.
typedef enum { TIER_WIDE, TIER_NARROW, TIER_SLIGHT } IrTier;

typedef struct IrNote {
    size_t number;
    const struct IrNote *next;
} IrNote;

// In an ADD or a MUL a constant comes first; in a MIN or a MAX, second. A negation is a MUL by -1.
// The RESULT nodes of a CALL follow it directly.
typedef struct {
    IrOp op;
    IrValue args[3];
    double number; // CONST, TRUTH: the value. INPUT, CALL, RESULT: an index. SIN, COS: the tier.
    IrRange range;
    const char *role; // may be NULL
    const IrNote *notes;
    uint32_t scope;
    bool role_is_hint;
    bool is_exact; // built under ir_keep_exact
} IrNode;

// With the hash at hand, a search need not fetch the nodes that it passes.
typedef struct {
    uint32_t hash;
    IrValue number; // the node's plus one; 0 in a free slot
} IrSlot;

struct Ir {
    IrNode *nodes;
    size_t node_count, node_capacity;
    IrSlot *slots; // open addressing
    size_t slot_count;
    IrCall *calls;
    size_t call_count;
    Arena arena;
    size_t scope;
    bool optimise, exact;
};

// Finds or adds exactly this node, unless its operands are all constant and it folds.
IrValue ir_node(Ir *ir, IrOp op, IrValue a, IrValue b, IrValue c);
IrValue ir_numbered_node(Ir *ir, IrOp op, IrValue a, double number);

const IrValue *ir_operands(const Ir *ir, IrValue value, size_t *count);

// For passes that map each old value, operands first, to a new one in `rebuilt`. Labels carry over.
void ir_rebuild(Ir *ir, IrValue value, IrValue *rebuilt);
void ir_replace(Ir *ir, IrValue value, IrValue replacement, IrValue *rebuilt);
void ir_copy_labels(Ir *ir, IrValue from, IrValue to);

// One operation on numbers, and on intervals. Neither takes an INPUT, a CALL or a RESULT.
double ir_apply(const IrNode *node, double a, double b, double c);
IrRange ir_apply_range(const IrNode *node, IrRange a, IrRange b, IrRange c);

// The part of `a` that is in `b`, or all of `b` if there is none.
IrRange ir_range_within(IrRange a, IrRange b);

// The runtime's inline solvers, compiled in float.
void ir_sincos4_wide_f32(const float *table, const float *in, float *out);
void ir_sincos4_narrow_f32(const float *table, const float *in, float *out);
void ir_sincos4_slight_f32(const float *table, const float *in, float *out);

static inline bool ir_reassociates(const Ir *ir) {
    return ir->optimise && !ir->exact;
}

// A value as a sum of factor * base, in order of base. The constant term has the base IR_ONE.
enum { IR_MAX_TERMS = 24 };
typedef struct {
    struct IrTerm {
        IrValue base;
        double factor, weight; // weight: the sum of the sizes of the factors merged here
    } terms[IR_MAX_TERMS];
    size_t count;
} IrLinear;
IrLinear ir_linear(const Ir *ir, IrValue value);

#endif
