// The benchmark tractor on the firmware example's board.
#include "bench_tractor.h"
#include "measure.h"

int main(void) {
    return test_and_measure(&bench_tractor_test_poses) ? 0 : 1;
}
