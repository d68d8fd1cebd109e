#include "client/play/state/play_events.h"

#include <stdarg.h>

PlayEvent *events_add(PlayEvents *events, PlayEventKind kind) {
    PlayEvent dropped;
    if (events->count == MAX_PLAY_EVENTS) {
        events_next(events, &dropped);
    }
    PlayEvent *event = &events->items[(events->first + events->count++) % MAX_PLAY_EVENTS];
    *event = (PlayEvent){.kind = kind};
    return event;
}

void events_add_notice(PlayEvents *events, const char *format, ...) {
    PlayEvent *event = events_add(events, PLAY_EVENT_NOTICE);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(event->text, sizeof event->text, format, arguments);
    va_end(arguments);
    text_make_printable(event->text);
}

bool events_next(PlayEvents *events, PlayEvent *event) {
    if (events->count == 0) {
        return false;
    }
    *event = events->items[events->first];
    events->first = (events->first + 1) % MAX_PLAY_EVENTS;
    events->count--;
    return true;
}

bool events_have_spare_room(const PlayEvents *events) {
    return events->count < MAX_PLAY_EVENTS / 2;
}
