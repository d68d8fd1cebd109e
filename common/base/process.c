#include "common/base/process.h"

const char *process_version(void) {
    return FLAPRACE_VERSION;
}
