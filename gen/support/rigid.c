#include "support/rigid.h"

#include <string.h>

bool rigid_to_matrix(const double *rigid, double *matrix) {
    double x = rigid[0], y = rigid[1], z = rigid[2], w = rigid[3];
    double square = x * x + y * y + z * z + w * w;
    if (square < 1e-12) return false;
    double s = 2 / square;
    const double rows[3][4] = {{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y), rigid[4]},
                               {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x), rigid[5]},
                               {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y), rigid[6]}};
    memcpy(matrix, rows, sizeof rows);
    return true;
}
