#include "lower/pose/shortfall.h"

#include <math.h>

#include "rigc_path.h"

static const double HARMLESS_SHIFT = 5e-5; // metres

static bool carries(const Rig *rig, int bone, int other) {
    while (other > bone)
        other = rig->bones[other].parent;
    return other == bone;
}

static double distance_to(const Frame *from, const Frame *to, double along_y) {
    double squared = 0;
    for (int i = 0; i < 3; i++)
        squared += pow(to->origin[i] + along_y * to->axis[1][i] - from->origin[i], 2);
    return sqrt(squared);
}

double carried_reach(const Rig *rig, int bone) {
    const Frame *rest = &rig->bones[bone].rest;
    double farthest = 0;
    for (int i = (int)rig->bone_count - 1; i >= bone; i--) {
        const Bone *other = &rig->bones[i];
        double reach =
            fmax(distance_to(rest, &other->rest, 0), distance_to(rest, &other->rest, other->length));
        if (reach > farthest && carries(rig, bone, i)) farthest = reach;
    }
    FOR_EACH (const Socket, socket, rig->sockets, rig->socket_count) {
        double reach = distance_to(rest, &socket->rest, 0);
        if (reach > farthest && carries(rig, bone, socket->bone)) farthest = reach;
    }
    return farthest;
}

// The shortfall is at most half the gap, and a rotation moves a point by at most twice its distance.
bool shortfall_shows(double gap, double reach) {
    return gap * reach > HARMLESS_SHIFT;
}

// Half the squared chord between two unit quaternions, or to the negative of the second if that is nearer.
static double gap_between(const double *from, const double *to) {
    double apart = 0, together = 0;
    for (int i = 0; i < 4; i++) {
        apart += (to[i] - from[i]) * (to[i] - from[i]);
        together += (to[i] + from[i]) * (to[i] + from[i]);
    }
    return fmin(apart, together) / 2;
}

double path_shortfall_gap(const Path *path) {
    if (path->control_count) return RIG_STRAIGHT_MIX_GAP;
    double widest = 0;
    for (size_t i = 0; i < path->point_count - !path->is_closed; i++) {
        double gap =
            gap_between(path->points[i].rotation, path->points[(i + 1) % path->point_count].rotation);
        if (gap <= RIG_STRAIGHT_MIX_GAP) widest = fmax(widest, gap);
    }
    return widest;
}

bool path_shears(const Rig *rig, int bone, const Path *path) {
    return shortfall_shows(path_shortfall_gap(path), carried_reach(rig, bone));
}
