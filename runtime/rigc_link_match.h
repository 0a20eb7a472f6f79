/* Internal. Finds the joint of each bone and rider. */
#ifndef RIGC_LINK_MATCH_H
#define RIGC_LINK_MATCH_H

#include "rigc_link.h"

#define rig_link_match RIG_LINK_NAME(rig_link_match)

/* Sets `track` and `rider` in the entries, which hold their reference poses. False, with `link->names` set,
 * where it cannot tell which of two is meant. */
bool rig_link_match(rig_link *link, const rig_def *rig, rig_link_entry *entries);

/* In rig space and metres. */
static inline rig_vec3 rig_link_head(const rig_link *link, const rig_link_entry *entry) {
    const rig_vec3 head = {entry->bind[3], entry->bind[7], entry->bind[11]};
    return rig_point_from_engine(link->skeleton.engine, head);
}

#endif
