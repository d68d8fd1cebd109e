/* double_click PROGRAM: starts it as Explorer would, with no console and no streams, and exits as it does. */
#include "common/base/os/windows/wide.h"

int main(int argc, char **argv) {
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION process;
    DWORD status = 2;
    FreeConsole();
    if (argc == 2 && CreateProcessW(wide_from_text(argv[1]).text, NULL, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                                    &startup, &process)) {
        WaitForSingleObject(process.hProcess, INFINITE);
        GetExitCodeProcess(process.hProcess, &status);
    }
    return (int)status;
}
