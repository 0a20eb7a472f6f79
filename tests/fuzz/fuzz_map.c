// Any bytes are either refused with a message, or go all the way to C.
#include <string.h>

#include "analysis/self_check.h"
#include "emit/emit.h"
#include "fuzz/fuzz.h"
#include "map/map.h"

static void compile(const Program *program, Tuning tuning, Arena *arena) {
    Text lines = {0};
    check_program(program, &lines, arena);
    text_free(&lines);
    Emitted emitted = emit_rig(program, &(EmitOptions){.tuning = tuning}, arena);
    for (size_t i = 0; i < emitted.count; i++) {
        const EmittedFile *file = &emitted.files[i];
        require(!strchr(file->name, '/') && file->name[0] != '.', "files stay in their folder");
        require(strlen(file->text.bytes) == file->text.length, "C holds no NUL");
    }
    emitted_free(&emitted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diag diag = silent_diag();
    Ir *ir = ir_new(true);
    const Rig *rig = map_read_bytes((const char *)data, size, lower_constraint_catalog, &arena, &diag);
    const Program *program = rig ? lower_rig(rig, ir, &arena, &diag) : NULL;
    require(!program == (diag.error_count > 0), "a refusal has a message, and a message a refusal");
    if (program) compile(program, size % 2 ? TUNE_SIZE : TUNE_SPEED, &arena);
    ir_free(ir);
    arena_free(&arena);
    return 0;
}
