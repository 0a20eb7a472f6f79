/* Groups of parts of which one shows at a time, with a fade between them. The caller keeps an opacity for
 * each of rig->parts. A function that returns false has written nothing. */
#ifndef RIGC_PARTS_H
#define RIGC_PARTS_H

#include "rigc_def.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_find_part RIG_LINK_NAME(rig_find_part)
#define rig_parts_reset RIG_LINK_NAME(rig_parts_reset)
#define rig_parts_choose RIG_LINK_NAME(rig_parts_choose)
#define rig_parts_step RIG_LINK_NAME(rig_parts_step)
#define rig_hidden_opacity RIG_LINK_NAME(rig_hidden_opacity)

/* The index of the part's opacity, or -1 for a part that is in no group and so always shows. */
int rig_find_part(const rig_def *rig, const char *name);

/* Shows the first part of each group. False if there are too few opacities. */
bool rig_parts_reset(const rig_def *rig, rig_real *opacities, size_t opacity_count);

/* Sets the part's control to 1, and those of the rest of each group that it is in to 0. False for too few
 * controls, or a name that is no member of a group. */
bool rig_parts_choose(const rig_def *rig, const char *part, rig_real *controls, size_t control_count);

/* Fades each group toward its first part whose control is above 0.001; with none, its first shows at once.
 * Links are then copied in order. A negative time counts as 0. False if an array is too short or the time is
 * not finite. */
bool rig_parts_step(const rig_def *rig, const rig_real *controls, size_t control_count, rig_real seconds,
                    rig_real *opacities, size_t opacity_count);

/* The most opacity that the other parts keep, so that little background shows through the fade. */
rig_real rig_hidden_opacity(rig_real shown_opacity);

#ifdef __cplusplus
}
#endif

#endif
