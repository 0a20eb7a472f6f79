/* Uses what release 2 added to the public API, on api_gate.json, as C or as C++. Every later release must
 * build and pass it unchanged. */
#include <stdio.h>

#define RIG_CORE_ONLY
#include "gate.h"

static bool is_small(rig_deviation error) {
    return (double)error.position < 1e-5 && (double)error.angle < 1e-5;
}

static void print(void *file, const char *text) {
    (void)fputs(text, (FILE *)file);
}

int main(void) {
    rig_real scratch[RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT)];
    const size_t size = sizeof scratch / sizeof *scratch;
    const rig_poses *const list[] = {&gate_test_poses, NULL};
    rig_verdict verdict;
    if (sizeof gate_defaults != GATE_CONTROL_COUNT * sizeof(rig_real)) return 1;
    if (gate_defaults[GATE_CONTROL_OPEN_DEG] != 0 || gate_rig.sockets[GATE_SOCKET_EYE].is_rider) return 2;
    if (!rig_selftest_measure(&gate_test_poses, scratch, size, &verdict)) return 3;
    if (!is_small(verdict.error) || !is_small(verdict.ik_error) || verdict.worst_pose > 0) return 4;
    if (verdict.check_error > 0 || verdict.failed_checks > 0 || verdict.worst_bone >= GATE_BONE_COUNT)
        return 5;
    return !rig_selftest_all(list, scratch, size, print, stdout);
}
