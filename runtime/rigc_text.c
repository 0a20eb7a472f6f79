#include "rigc_text.h"

uint32_t rig_text_next(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0]) ++*text;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return RIG_TEXT_INVALID;

    const int following = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return RIG_TEXT_INVALID;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    *text += following;
    return character < 0x80 ? RIG_TEXT_INVALID : character;
}

uint32_t rig_text_lower(uint32_t character) {
    /* runs of capitals, in which every `step`th character has its small form `shift` further on */
    static const struct {
        uint16_t first, last, step, shift;
    } runs[] = {
        {'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},
        {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},
        {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32},
    };
    for (size_t i = 0; i < sizeof runs / sizeof *runs && character >= runs[i].first; i++)
        if (character <= runs[i].last && ((character - runs[i].first) & (runs[i].step - 1U)) == 0)
            return character + runs[i].shift;
    return character;
}

void rig_text_add_byte(rig_text_buffer *buffer, char byte) {
    if (buffer->bytes && buffer->length + 1 < buffer->size) buffer->bytes[buffer->length] = byte;
    buffer->length++;
}

void rig_text_add(rig_text_buffer *buffer, uint32_t character) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    rig_text_add_byte(buffer, (char)(leads[following] | character >> 6 * following));
    while (following-- > 0)
        rig_text_add_byte(buffer, (char)(0x80 | (character >> 6 * following & 0x3F)));
}

size_t rig_text_finish(rig_text_buffer *buffer) {
    if (buffer->bytes && buffer->size > 0)
        buffer->bytes[buffer->length < buffer->size ? buffer->length : buffer->size - 1] = '\0';
    return buffer->length;
}
