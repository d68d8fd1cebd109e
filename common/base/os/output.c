#include "common/base/os/output.h"

#include <stdio.h>

ExitCode output_finish(const char *program, ExitCode exit_code) {
    if (exit_code == EXIT_OK && (fflush(stdout) != 0 || ferror(stdout) != 0)) {
        fprintf(stderr, "%s: Could not write all of the output. Is the disk full?\n", program);
        return EXIT_FAILED;
    }
    return exit_code;
}
