#include "common/base/os/process.h"

const char *process_version(void) {
    return FLAPRACE_VERSION;
}
