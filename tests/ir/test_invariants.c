// The checks that the pipeline asserts do notice a broken graph and a broken schedule.
#include "ir/invariants.h"
#include "support/messages.h"

typedef struct {
    Ir *ir;
    IrValue root, test, choice;
} Sample;

static Sample sample_new(void) {
    Sample sample = {.ir = ir_new(true)};
    IrValue x = ir_input(sample.ir, 0);
    sample.root = ir_sqrt(sample.ir, x);
    sample.test = ir_less(sample.ir, sample.root, x);
    sample.choice = ir_select(sample.ir, sample.test, ir_exp(sample.ir, sample.root), x);
    assert_null(ir_broken_invariant(sample.ir));
    return sample;
}

static void a_broken_graph_is_noticed(void **state) {
    (void)state;
    Sample sample = sample_new();
    IrValue *operand = &sample.ir->nodes[sample.root].args[0];
    *operand = sample.choice;
    assert_string_equal(ir_broken_invariant(sample.ir), "operands come before their users");
    *operand = IR_TRUE;
    assert_string_equal(ir_broken_invariant(sample.ir), "conditions and numbers do not mix");
    *operand = IR_ONE;
    assert_string_equal(ir_broken_invariant(sample.ir), "constants are folded");
    assert_true(ir_are_numbers(sample.ir, &sample.choice, 1));
    assert_false(ir_are_numbers(sample.ir, &sample.test, 1));
    ir_free(sample.ir);
}

static void a_broken_schedule_is_noticed(void **state) {
    Messages *messages = *state;
    Sample sample = sample_new();
    IrOutputs outputs = {&sample.choice, &(IrGroup){.count = 1}, 1, 1};
    IrSchedule schedule = ir_schedule(sample.ir, &outputs, ORDER_IN_ROUNDS, &messages->arena);
    assert_null(ir_broken_schedule(sample.ir, &outputs, &schedule));

    IrStep *store = &schedule.steps[schedule.step_count - 1];
    store->chunk = 1; // where nothing has been carried to
    assert_string_equal(ir_broken_schedule(sample.ir, &outputs, &schedule),
                        "a step follows all that it reads");
    *store = schedule.steps[0];
    assert_string_equal(ir_broken_schedule(sample.ir, &outputs, &schedule), "no step is taken twice");
    schedule.step_count--;
    assert_string_equal(ir_broken_schedule(sample.ir, &outputs, &schedule), "every output is stored");
    IrStep first = schedule.steps[0];
    schedule.steps[0] = schedule.steps[1];
    schedule.steps[1] = first;
    assert_string_equal(ir_broken_schedule(sample.ir, &outputs, &schedule),
                        "a step follows all that it reads");
    ir_free(sample.ir);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_graph_is_noticed),
        MESSAGES_TEST(a_broken_schedule_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
