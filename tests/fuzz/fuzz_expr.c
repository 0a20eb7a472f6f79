// Any text is either refused with a message, or gives finite values.
#include <math.h>

#include "fuzz/fuzz.h"
#include "lower/drivers/expression.h"

static void evaluate(const Expression *expression, bool optimise, Arena *arena) {
    static const double inputs[][2] = {{0, 0}, {1.5, -2}, {-1e12, 1e-12}, {1e300, -1e300}};
    Ir *ir = ir_new(optimise);
    const IrValue variables[] = {ir_input(ir, 0), ir_input(ir, 1)};
    LoweredExpression lowered = lower_expression(ir, expression, variables);
    double *values = ARENA_NEW(arena, double, ir_size(ir));
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        ir_evaluate(ir, inputs[i], values);
        require(isfinite(values[lowered.value]), "finite inputs give a finite value");
        require(values[lowered.fails] == 0 || values[lowered.value] == 0, "a domain error gives 0");
    }
    ir_free(ir);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"v", "w"};
    Arena arena = {0};
    Diag diag = silent_diag();

    // not in the arena, so that a read past the end is caught
    char *text = resize_or_exit(NULL, size + 1, 1);
    for (size_t i = 0; i <= size; i++)
        text[i] = (char)(i < size ? data[i] : 0);
    const Expression *expression = expr_parse(text, (ExprVariables){names, COUNT_OF(names), NULL},
                                              EVALUATOR_INFERRED, &arena, &diag, NULL);
    free(text);

    require(!expression == (diag.error_count > 0), "a refusal has a message, and a message a refusal");
    if (expression) {
        evaluate(expression, false, &arena);
        evaluate(expression, true, &arena);
    }
    arena_free(&arena);
    return 0;
}
