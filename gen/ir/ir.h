// A hash-consed graph of scalar operations. The builders simplify as they go, and every value carries
// an interval that holds for all finite inputs.
#ifndef IR_IR_H
#define IR_IR_H

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"

// A node's number; operands have lower numbers than their users. Conditions are values too, but only
// the logic builders and ir_select take them.
typedef uint32_t IrValue;
enum { IR_ZERO, IR_ONE, IR_FALSE, IR_TRUE };

typedef struct Ir Ir;

typedef struct {
    double low, high;
    bool maybe_nan;
} IrRange;

// Sets the rates of a call's results, which start as zeros. Returns the condition under which they are
// unknown.
typedef struct IrCallRates IrCallRates;
typedef IrValue IrRateRule(Ir *ir, const IrCallRates *call);
IrRateRule ir_rates_of_steps; // its results change only in jumps
IrRateRule ir_rates_unknown;  // whatever it moves reports RIG_NO_DERIVATIVE

// A runtime function that is too heavy to expand. Finite inputs must give finite results. `table` is constant
// and may be NULL.
typedef struct {
    const char *name;
    const char *header; // the runtime header that declares it
    void (*run)(const double *table, const double *in, double *out);
    void (*run_f32)(const float *table, const float *in, float *out);
    IrRateRule *rates;
} IrSolver;

// The tool links the runtime in both precisions, and its headers declare the double one.
#define IR_DEFINE_SOLVER(variable, function, header, rates)                                                  \
    void function##_f32(const float *table, const float *in, float *out);                                    \
    static const IrSolver variable = {#function, header, function, function##_f32, rates}

// With `optimise` off only constants fold, which gives a reference to test the other rules against.
Ir *ir_new(bool optimise);
void ir_free(Ir *ir);

// While set, arithmetic is kept as written, for values that feed a step such as floor. Returns the old
// setting.
bool ir_keep_exact(Ir *ir, bool exact);

IrValue ir_const(Ir *ir, double number);
IrValue ir_input(Ir *ir, size_t index);
bool ir_is_const(const Ir *ir, IrValue value, double *number); // `number` may be NULL

// Splits a value into factor * base. A constant's base is IR_ONE.
IrValue ir_split_factor(const Ir *ir, IrValue value, double *factor);

// Splits a value into gain * base + offset.
IrValue ir_split_affine(const Ir *ir, IrValue value, double *gain, double *offset);

// The constant term of a sum.
double ir_offset(const Ir *ir, IrValue value);

// a * b and 1 / sqrt(a), with their factors kept inside: for values that will be multiplied often.
IrValue ir_whole_product(Ir *ir, IrValue a, IrValue b);
IrValue ir_inverse_root(Ir *ir, IrValue positive);

// a * b with one square root, if both are weighted sums of the same two. Otherwise false.
bool ir_multiply_roots(Ir *ir, IrValue a, IrValue b, IrValue *product);

// Whether a value is a weighted sum of finite values, which overflows only for inputs beyond 1e300.
bool ir_is_linear(const Ir *ir, IrValue value);

IrValue ir_add(Ir *ir, IrValue a, IrValue b);
IrValue ir_sub(Ir *ir, IrValue a, IrValue b);
IrValue ir_mul(Ir *ir, IrValue a, IrValue b);
IrValue ir_div(Ir *ir, IrValue a, IrValue b);
IrValue ir_neg(Ir *ir, IrValue a);
IrValue ir_scale(Ir *ir, double factor, IrValue a);
IrValue ir_abs(Ir *ir, IrValue a);
IrValue ir_min(Ir *ir, IrValue a, IrValue b);
IrValue ir_max(Ir *ir, IrValue a, IrValue b);
IrValue ir_clamp(Ir *ir, IrValue a, double low, double high);
IrValue ir_sqrt(Ir *ir, IrValue a); // 0 below 0
IrValue ir_floor(Ir *ir, IrValue a);

// One number built twice: as usual, and under ir_keep_exact.
typedef struct {
    IrValue value, as_written;
} IrDividend;
IrValue ir_fmod(Ir *ir, IrDividend a, IrValue b); // takes the sign of a
IrValue ir_mod(Ir *ir, IrDividend a, IrValue b);  // takes the sign of b

IrValue ir_exp(Ir *ir, IrValue a);
IrValue ir_log(Ir *ir, IrValue a);
IrValue ir_pow(Ir *ir, IrValue a, IrValue b);

// A sum of geometry: merges like terms, and drops those that cancel to Blender's float noise.
IrValue ir_sum(Ir *ir, const IrValue *terms, size_t count);

// Radians. asin and acos clamp their argument to -1..1; atan2(0, 0) is 0.
IrValue ir_sin(Ir *ir, IrValue angle);
IrValue ir_cos(Ir *ir, IrValue angle);
IrValue ir_asin(Ir *ir, IrValue a);
IrValue ir_acos(Ir *ir, IrValue a);
IrValue ir_atan2(Ir *ir, IrValue y, IrValue x);

// The angle moved by whole turns into -pi..pi.
IrValue ir_wrap_angle(Ir *ir, IrValue angle);

// The sine and cosine of half the angle, possibly both negated, which is all that a quaternion needs.
typedef struct {
    IrValue sin, cos;
} IrHalfAngle;
IrHalfAngle ir_half_angle(Ir *ir, IrValue angle);

IrValue ir_less(Ir *ir, IrValue a, IrValue b);
IrValue ir_less_equal(Ir *ir, IrValue a, IrValue b);
IrValue ir_equal(Ir *ir, IrValue a, IrValue b);
IrValue ir_not(Ir *ir, IrValue condition);
IrValue ir_and(Ir *ir, IrValue a, IrValue b);
IrValue ir_or(Ir *ir, IrValue a, IrValue b);

// Both sides are computed; the one not chosen may be infinite or NaN.
IrValue ir_select(Ir *ir, IrValue condition, IrValue if_true, IrValue if_false);

// 0 in place of an infinity or a NaN.
IrValue ir_finite(Ir *ir, IrValue a);

// Scopes in a row.
typedef struct {
    size_t first, count;
} IrRun;

// Calls a solver, which must outlive the graph, as must each label. The arrays are copied.
typedef struct {
    const IrSolver *solver;
    const double *table;
    const IrValue *in;
    size_t table_count, in_count, out_count;
    const char *const *labels; // NULL, or by table entry: what the row that starts there holds, or NULL
    int latency;               // cycles; 0 for a solver of the usual weight
    bool is_optional;          // where its first input is not above 0, zeros will do for its results

    // NULL, or the stem of an identifier that all calls with this table give, so that C holds it once.
    const char *shared_table;
    size_t scratch_count; // numbers that the solver may use after its results
    IrRun run;            // the scopes, if any, whose outputs come from an equal share of its results each
} IrCall;
void ir_call(Ir *ir, IrCall call, IrValue *out);

struct IrCallRates {
    IrCall call;
    const IrValue *out, *in_rates;
    IrValue *out_rates;
};

bool ir_is_finite(const Ir *ir, IrValue value);
double ir_magnitude(const Ir *ir, IrValue value); // a bound on its size; infinite if it may be a NaN
IrRange ir_range(const Ir *ir, IrValue value);

// As ir_range, but tighter and slower: it splits the ranges of the bounded values that this one comes from.
IrRange ir_refine_range(Ir *ir, IrValue value);

// Records what geometry guarantees for every input, such as a unit vector's bounds. Returns `value`.
// The fact must hold even where a select discards the value.
IrValue ir_assume(Ir *ir, IrValue value, double low, double high);

// Generated code names a value after the scope that made it, a number of the caller's choosing, and after
// the role that this scope gives it, so that adding a scope renames nothing. The string must outlive the
// graph.
void ir_enter_scope(Ir *ir, size_t scope);
size_t ir_scope(const Ir *ir);
void ir_name(Ir *ir, IrValue value, const char *role); // the first stays
void ir_hint(Ir *ir, IrValue value, const char *role); // until it is named, or hinted again

// Gives a value a statement of its own, and a number that stays with it through every pass.
void ir_note(Ir *ir, IrValue value, size_t number);

// The operations that the roots need among those made since ir_size was `mark`, for choosing between
// formulas.
size_t ir_cost_since(const Ir *ir, size_t mark, const IrValue *roots, size_t root_count);

// Computes every value in double; `values` has room for ir_size(ir). A condition is 0 or 1.
size_t ir_size(const Ir *ir);
void ir_evaluate(const Ir *ir, const double *inputs, double *values);

// The same with the roundings of the C under RIG_FLOAT.
void ir_evaluate_f32(const Ir *ir, const float *inputs, float *values);

// How often each node is read on the way to the roots, the roots included. The caller frees it.
uint32_t *ir_use_counts(const Ir *ir, const IrValue *roots, size_t root_count);

// Computes only the values that have uses. Lowering leaves several times as many that have none.
void ir_evaluate_used(const Ir *ir, const uint32_t *uses, const double *inputs, double *values);
void ir_evaluate_used_f32(const Ir *ir, const uint32_t *uses, const float *inputs, float *values);

// Bounds every value over a box of inputs; `ranges` has room for ir_size(ir).
void ir_evaluate_ranges(const Ir *ir, const IrRange *inputs, IrRange *ranges);

typedef struct {
    size_t adds, multiplies, divides, roots, trigonometry, comparisons, calls, others, total;
} IrCounts;
IrCounts ir_count(const Ir *ir, const IrValue *roots, size_t root_count);

#endif
