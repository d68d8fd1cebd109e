/* PulseAudio names no default sink or source while it has none, and SDL 2, from 2.24 on, copies those names without
 * looking. It then crashes: as sound starts, or on a thread of its own when the last device is unplugged.
 *
 * SDL's call comes here first, since a program's definitions go before a library's, and it is given empty names. */
#include <dlfcn.h>
#include <pulse/introspect.h>
#include <stdlib.h>

#include "common/base/memory.h"

typedef struct {
    pa_server_info_cb_t callback;
    void *userdata;
} Caller;

static void answer(pa_context *context, const pa_server_info *info, void *userdata) {
    const Caller caller = *(Caller *)userdata;
    free(userdata);
    pa_server_info named = info != NULL ? *info : (pa_server_info){0};
    named.default_sink_name = named.default_sink_name != NULL ? named.default_sink_name : "";
    named.default_source_name = named.default_source_name != NULL ? named.default_source_name : "";
    caller.callback(context, &named, caller.userdata);
}

pa_operation *pa_context_get_server_info(pa_context *c, pa_server_info_cb_t cb, void *userdata) {
    __typeof__(pa_context_get_server_info) *original = dlsym(RTLD_NEXT, __func__);
    Caller *caller = memory_new(1, sizeof *caller);
    *caller = (Caller){cb, userdata};
    return original(c, answer, caller);
}
