// What a set of roots needs of the graph.
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "ir/node.h"

uint32_t *ir_use_counts(const Ir *ir, const IrValue *roots, size_t root_count) {
    uint32_t *uses = resize_or_exit(NULL, ir->node_count, sizeof *uses);
    memset(uses, 0, ir->node_count * sizeof *uses);
    for (size_t i = 0; i < root_count; i++)
        uses[roots[i]]++;
    for (IrValue value = (IrValue)ir->node_count; value-- > 0;) {
        if (!uses[value]) continue;
        size_t count;
        const IrValue *operands = ir_operands(ir, value, &count);
        for (size_t i = 0; i < count; i++)
            uses[operands[i]]++;
    }
    return uses;
}

IrCounts ir_count(const Ir *ir, const IrValue *roots, size_t root_count) {
    IrCounts counts = {0};
    uint32_t *uses = ir_use_counts(ir, roots, root_count);
    for (IrValue value = 0; value < ir->node_count; value++) {
        size_t counter = ir_ops[ir->nodes[value].op].counter;
        if (!uses[value] || counter == offsetof(IrCounts, total)) continue;
        ++*(size_t *)((char *)&counts + counter);
        counts.total++;
    }
    free(uses);
    return counts;
}

size_t ir_cost_since(const Ir *ir, size_t mark, const IrValue *roots, size_t root_count) {
    size_t cost = 0;
    bool *needed = memset(resize_or_exit(NULL, ir->node_count - mark, 1), 0, ir->node_count - mark);
    for (size_t i = 0; i < root_count; i++)
        if (roots[i] >= mark) needed[roots[i] - mark] = true;
    for (size_t value = ir->node_count; value-- > mark;) {
        if (!needed[value - mark]) continue;
        size_t count;
        const IrValue *operands = ir_operands(ir, (IrValue)value, &count);
        double factor;
        ir_split_factor(ir, (IrValue)value, &factor);
        cost += count > 0 && factor != -1;
        for (size_t i = 0; i < count; i++)
            if (operands[i] >= mark) needed[operands[i] - mark] = true;
    }
    free(needed);
    return cost;
}
