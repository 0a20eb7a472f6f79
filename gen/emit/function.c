#include "emit/function.h"

void function_store(CFunction *function, Arena *arena, size_t scope, Store store, const IrValue *values,
                    size_t count) {
    IrOutputs *outputs = &function->outputs;
    size_t store_count = outputs->group_count;
    ARENA_PUSH(arena, function->stores, store_count, store);
    ARENA_PUSH(arena, outputs->groups, outputs->group_count, (IrGroup){scope, outputs->value_count, count});
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(arena, outputs->values, outputs->value_count, values[i]);
}
