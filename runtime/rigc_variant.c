#include "rigc_variant.h"

#include "rigc_text.h"

/* Beyond ASCII, everything counts but the blocks of punctuation, symbols, accents and emoji. */
static bool is_letter_or_digit(uint32_t c) {
    static const uint32_t others[][2] = {
        {0x80, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2B0, 0x36F},
        {0x2000, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3000, 0x303F}, {0x30FB, 0x30FB},
        {0xE000, 0xF8FF}, {0xFE00, 0xFE6F}, {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20},
        {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF},
    };
    if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (c >= others[i][0] && c <= others[i][1]) return false;
    return true;
}

/* The next character of the key; 0 at its end. */
static uint32_t next_of_key(const char **name) {
    for (;;) {
        const uint32_t c = rig_text_lower(rig_text_next(name));
        if (c == 0 || is_letter_or_digit(c)) return c;
    }
}

size_t rig_slot_key(const char *name, char *out, size_t size) {
    rig_text_buffer buffer = {out, size, 0};
    for (uint32_t c; name && (c = next_of_key(&name)) != 0;)
        rig_text_add(&buffer, c);
    return rig_text_finish(&buffer);
}

static bool same_key(const char *a, const char *b) {
    for (uint32_t c; (c = next_of_key(&a)) == next_of_key(&b);)
        if (c == 0) return true;
    return false;
}

const char *rig_variant_material(const rig_def *rig, int variant, const char *slot) {
    if (!rig || !slot || variant < 0 || variant >= rig->variant_count) return NULL;
    for (int i = 0; i < rig->slot_count; i++)
        if (rig_text_equal(rig->slots[i], slot)) return rig->variants[variant].materials[i];
    for (int i = 0; i < rig->slot_count; i++)
        if (same_key(rig->slots[i], slot)) return rig->variants[variant].materials[i];
    return NULL;
}

bool rig_instance_dress(rig_instance *instance, const char *variant, const char *const *slots,
                        const char **materials, size_t slot_count) {
    const int old = instance->variant;
    if ((slot_count > 0 && (!slots || !materials)) || !rig_instance_set_variant(instance, variant))
        return false;
    for (size_t i = 0; i < slot_count; i++) {
        if (rig_variant_material(instance->rig, instance->variant, slots[i])) continue;
        instance->variant = old;
        return false;
    }
    for (size_t i = 0; i < slot_count; i++)
        materials[i] = rig_variant_material(instance->rig, instance->variant, slots[i]);
    return true;
}
