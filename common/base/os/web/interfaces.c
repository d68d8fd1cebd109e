/* A browser does not say. */
#include "common/base/os/interfaces.h"

Interfaces interfaces_list(void) {
    return (Interfaces){0};
}
