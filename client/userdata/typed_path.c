#include "client/userdata/typed_path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void read_url(char *text) {
    const char *in = text + strlen("file://");
    in += text_starts_with(in, "localhost/") ? strlen("localhost") : 0;
    in += in[0] == '/' && in[1] != '\0' && in[2] == ':' ? 1 : 0; /* /C:/ */
    for (; *in != '\0'; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) != 0 && isxdigit((unsigned char)in[2]) != 0) {
            *text++ = (char)strtol((const char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *text++ = *in;
        }
    }
    *text = '\0';
}

static void unescape(char *text) {
    for (const char *in = text; *in != '\0'; in++) {
        in += *in == '\\' && in[1] != '\0' && strchr(" ()&'", in[1]) != NULL ? 1 : 0;
        *text++ = *in;
    }
    *text = '\0';
}

bool typed_path_read(const char *typed, const char *home, Path *path, Error *error) {
    Path clean;
    if (!text_trim(clean.text, sizeof clean.text, typed)) {
        return FAIL(error, "That path is too long.");
    }
    if (clean.text[0] == '\0') {
        return FAIL(error, "That names no file.");
    }
    if (!file_exists(clean.text)) {
        text_unquote(clean.text);
        (text_starts_with(clean.text, "file://") ? read_url : unescape)(clean.text);
    }
    if (home != NULL && text_starts_with(clean.text, "~/")) {
        return path_join(path, home, clean.text + 2, error);
    }
    *path = clean;
    return true;
}
