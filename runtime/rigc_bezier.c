#include "rigc_bezier.h"

#include "rigc_affine.h"
#include "rigc_math.h"

enum { BEZIER_CHORDS = 32 };

#define SHORTEST_CHORD RIG_R(1e-12)

static rig_vec3 bezier_point(const rig_real *curve, int step) {
    const rig_real t = (rig_real)step / BEZIER_CHORDS, s = 1 - t;
    const rig_real a = 3 * s * s * t, b = 3 * s * t * t, c = t * t * t;
    return rig_vec3_make(a * curve[0] + b * curve[3] + c * curve[6],
                         a * curve[1] + b * curve[4] + c * curve[7],
                         a * curve[2] + b * curve[5] + c * curve[8]);
}

/* From the start to the end of each chord, after a first 0. */
static void bezier_distances(const rig_real *curve, rig_real *distances) {
    rig_vec3 from = rig_vec3_make(0, 0, 0);
    distances[0] = 0;
    for (int i = 1; i <= BEZIER_CHORDS; i++) {
        const rig_vec3 to = bezier_point(curve, i);
        distances[i] = distances[i - 1] + rig_vec3_length(rig_vec3_sub(to, from));
        from = to;
    }
}

static rig_real per_chord(rig_real amount, const rig_real *distances, int chord) {
    const rig_real length = distances[chord + 1] - distances[chord];
    return length > SHORTEST_CHORD ? amount / length : 0;
}

/* Moves `chord` on to the one that holds a share of the whole length, and gives the share of that chord. */
static rig_real find_cut(const rig_real *distances, rig_real share, int *chord) {
    const rig_real distance = share * distances[BEZIER_CHORDS];
    while (*chord < BEZIER_CHORDS - 1 && distance >= distances[*chord + 1])
        ++*chord;
    return per_chord(distance - distances[*chord], distances, *chord);
}

void rig_bezier_divide(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_real distances[BEZIER_CHORDS + 1];
    bezier_distances(in, distances);
    for (int i = 0, chord = 0; i < (int)table[0]; i++) {
        const rig_real along = find_cut(distances, in[RIG_BEZIER_SIZE + i], &chord);
        out[i] = ((rig_real)chord + along) / BEZIER_CHORDS;
    }
}

void rig_bezier_divide_rates(const rig_real *table, const rig_real *in, rig_real *out) {
    const int count = (int)table[0];
    const rig_real *rates = in + RIG_BEZIER_SIZE + count;
    rig_real distances[BEZIER_CHORDS + 1], growths[BEZIER_CHORDS + 1];
    bezier_distances(in, distances);
    growths[0] = 0;
    for (int i = 0; i < BEZIER_CHORDS; i++) {
        const rig_vec3 chord = rig_vec3_sub(bezier_point(in, i + 1), bezier_point(in, i));
        const rig_vec3 change = rig_vec3_sub(bezier_point(rates, i + 1), bezier_point(rates, i));
        growths[i + 1] = growths[i] + per_chord(rig_vec3_dot(chord, change), distances, i);
    }
    for (int i = 0, chord = 0; i < count; i++) {
        const rig_real share = in[RIG_BEZIER_SIZE + i], along = find_cut(distances, share, &chord);
        const rig_real wanted =
            share * growths[BEZIER_CHORDS] + rates[RIG_BEZIER_SIZE + i] * distances[BEZIER_CHORDS];
        const rig_real reached = growths[chord] + along * (growths[chord + 1] - growths[chord]);
        out[i] = per_chord(wanted - reached, distances, chord) / BEZIER_CHORDS;
    }
}
