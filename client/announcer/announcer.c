#include "client/announcer/announcer.h"

#include <assert.h>

void announcer_add(Announcer *announcer, Hear hear, void *listener) {
    assert(announcer->count < MAX_LISTENERS);
    announcer->listeners[announcer->count].hear = hear;
    announcer->listeners[announcer->count++].listener = listener;
}

void announcer_remove(Announcer *announcer, const void *listener) {
    for (size_t i = announcer->count; i-- > 0;) {
        if (announcer->listeners[i].listener == listener) {
            announcer->listeners[i] = announcer->listeners[--announcer->count];
        }
    }
}

void announce(const Announcer *announcer, Announcement announcement) {
    for (size_t i = 0; i < announcer->count; i++) {
        announcer->listeners[i].hear(announcer->listeners[i].listener, &announcement);
    }
}
