// The one rule of every command that writes: replace only what rigc itself wrote, of that kind, unless
// forced.
#ifndef CLI_OVERWRITE_H
#define CLI_OVERWRITE_H

#include "cli/command.h"

typedef enum { PRODUCT_MAP, PRODUCT_C, PRODUCT_DEPFILE, PRODUCT_PAGE, PRODUCT_MESH, PRODUCT_BUILD } Product;

// Reports why the product may not go to `path`. Not even --force lets it replace a .blend or an operand.
Status may_write(const Arguments *arguments, const char *path, Product product);

// Blender's backups, such as model.blend1, count too.
bool names_a_blend(const char *path);

#endif
