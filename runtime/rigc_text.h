/* Internal. UTF-8 text without libc. */
#ifndef RIGC_TEXT_H
#define RIGC_TEXT_H

#include <stdint.h>

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stands for a byte that is not part of a valid character. */
#define RIG_TEXT_INVALID UINT32_C(0xFFFD)

/* Collects text as snprintf does: what does not fit is only counted. */
typedef struct {
    char *bytes;
    size_t size, length;
} rig_text_buffer;

#define rig_text_next RIG_LINK_NAME(rig_text_next)
#define rig_text_lower RIG_LINK_NAME(rig_text_lower)
#define rig_text_add_byte RIG_LINK_NAME(rig_text_add_byte)
#define rig_text_add RIG_LINK_NAME(rig_text_add)
#define rig_text_finish RIG_LINK_NAME(rig_text_finish)

/* False if either is NULL. */
static inline bool rig_text_equal(const char *a, const char *b) {
    if (!a || !b) return false;
    for (; *a == *b; a++, b++)
        if (!*a) return true;
    return false;
}

static inline bool rig_text_is_among(uint32_t character, const char *set) {
    for (; *set; set++)
        if (character == (uint32_t)*set) return true;
    return false;
}

/* Reads one character and steps past it. At the end it gives 0 and stays there. */
uint32_t rig_text_next(const char **text);

/* Lower case for the Latin, Greek and Cyrillic alphabets. */
uint32_t rig_text_lower(uint32_t character);

void rig_text_add_byte(rig_text_buffer *buffer, char byte);
void rig_text_add(rig_text_buffer *buffer, uint32_t character);

/* Ends the text with a NUL, and gives the length that it would have had uncut. */
size_t rig_text_finish(rig_text_buffer *buffer);

#ifdef __cplusplus
}
#endif

#endif
