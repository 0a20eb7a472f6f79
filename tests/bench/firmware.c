// One of the benchmark's rigs on the firmware example's board. Its header comes in through -include, and
// POSES names its test poses.
#include "measure.h"

int main(void) {
    return test_and_measure(&POSES) ? 0 : 1;
}
