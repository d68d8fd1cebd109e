#include "common/base/error.h"

void error_format(Error *error, const char *format, ...) {
    /* Through a copy, so that the old text may be one of the arguments. */
    Error next;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    text_make_printable(next.text);
    *error = next;
}
