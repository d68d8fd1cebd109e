/* Where a program starts on Windows, so that its main() finds what it would anywhere else: UTF-8 arguments, sockets
 * that work, and a stdout and a stderr that lead somewhere and leave bytes alone. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

#include <mmsystem.h>

#include "common/base/memory.h"
#include "common/base/os/windows/wide.h"

int main(int argc, char **argv);
int wmain(int count, wchar_t **wide_arguments);

/* A program with a window is given no console, and so no streams but those that were redirected for it. */
static bool leads_nowhere(FILE *stream) {
    return _fileno(stream) < 0 || GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) == FILE_TYPE_UNKNOWN;
}

static bool redirect(FILE *stream, const wchar_t *file, const wchar_t *mode) {
    if (_fileno(stream) < 0) {
        stream->_file = _open("NUL", _O_WRONLY); /* Wine reopens only a stream that is open */
    }
    return _wfreopen(file, mode, stream) != NULL;
}

static void join_terminal(void) {
    const bool no_output = leads_nowhere(stdout);
    const bool no_errors = leads_nowhere(stderr);
    const bool attached = AttachConsole(ATTACH_PARENT_PROCESS);
    if (no_output) {
        redirect(stdout, attached ? L"CONOUT$" : L"NUL", L"w");
    }
    if (no_errors && attached) {
        redirect(stderr, L"CONOUT$", L"w");
    }
}

/* After a double-click nobody would see why the program gave up, so its words are kept. "D" deletes them at exit. */
static bool keep_errors(void) {
    WideText folder;
    WideText file;
    return GetTempPathW(COUNT_OF(folder.text), folder.text) > 0 &&
           GetTempFileNameW(folder.text, L"flp", 0, file.text) != 0 && redirect(stderr, file.text, L"w+bD");
}

static void show_last_errors(void) {
    char words[sizeof(Path)] = "";
    const long room = (long)sizeof words - 1;
    const long size = ftell(stderr);
    if (fseek(stderr, size > room ? size - room : 0, SEEK_SET) == 0 && fread(words, 1, (size_t)room, stderr) > 0) {
        WideText wide = {L""};
        MultiByteToWideChar(CP_UTF8, 0, words, -1, wide.text, (int)COUNT_OF(wide.text)); /* it may start mid-letter */
        MessageBoxW(NULL, wide.text, L"Flaprace", MB_OK | MB_ICONERROR);
    }
}

int wmain(int count, wchar_t **wide_arguments) {
    join_terminal();
    const bool keeps_errors = leads_nowhere(stderr) && keep_errors();
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    timeBeginPeriod(1); /* or every wait is rounded up to a 64th of a second */
    WSADATA winsock;
    WSAStartup(MAKEWORD(2, 2), &winsock);

    char **arguments = memory_new((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        arguments[i] = wide_to_new_text(wide_arguments[i]);
    }
    const int status = main(count, arguments);

    fflush(NULL);
    SetConsoleOutputCP(code_page); /* the terminal outlives us */
    if (status != 0 && keeps_errors) {
        show_last_errors();
    }
    return status;
}
