#include "emit/stamp.h"

#include <inttypes.h>

#include "support/name_table.h"

#define MIXED                                                                                                \
    "#error \"files from two runs of rigc gen are mixed; run it again, and delete any that it does not "     \
    "write\"\n"

// Never 0, which is what the preprocessor takes a missing stamp for.
static uint32_t stamp_with(uint32_t stamp, const char *text) {
    return (stamp * 31 + (uint32_t)names_hash(text)) | 1;
}

// The test poses are left out of the sum: they never shape the other files.
void stamp_files(Emitted *emitted, const char *name) {
    uint32_t stamp = 0;
    for (size_t i = 0; i < emitted->count; i++)
        if (!text_ends_with(emitted->files[i].name, ".poses.c"))
            stamp = stamp_with(stamp, emitted->files[i].text.bytes);
    text_format(&emitted->files[0].text,
                "\n/* Internal: the files that were generated with this one check it. */\n"
                "#define RIGC_STAMP_OF_%s 0x%08" PRIx32 "\n",
                name, stamp);
    for (size_t i = 1; i < emitted->count; i++)
        text_format(&emitted->files[i].text, "\n#if RIGC_STAMP_OF_%s != 0x%08" PRIx32 "\n" MIXED "#endif\n",
                    name, stamp);
}

// No one header is in all of the runtime, so whichever file comes first sets the stamp.
const char *runtime_copy_start(RuntimeFiles runtime, Arena *arena) {
    uint32_t stamp = 0;
    for (size_t i = 0; i < runtime.count; i++)
        stamp = stamp_with(stamp, runtime.at[i].text);
    return arena_format(arena,
                        GENERATED_MARK " This is a copy of its runtime. */\n"
                                       "#ifndef RIGC_RUNTIME_STAMP\n#define RIGC_RUNTIME_STAMP 0x%08" PRIx32
                                       "\n"
                                       "#elif RIGC_RUNTIME_STAMP != 0x%08" PRIx32 "\n" MIXED "#endif\n",
                        stamp, stamp);
}
