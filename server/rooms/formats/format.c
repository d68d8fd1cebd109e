#include "server/rooms/formats/format.h"

#include "server/rooms/formats/parts.h"

const Format *format_get(FormatId id) {
    static const Format *const FORMATS[FORMAT_COUNT] = {
        [FORMAT_ONE_MODE] = &ONE_MODE_FORMAT,    [FORMAT_PLAYLIST] = &PLAYLIST_FORMAT,
        [FORMAT_SHUFFLE] = &SHUFFLE_FORMAT,      [FORMAT_VOTE] = &VOTE_FORMAT,
        [FORMAT_SAME_COURSE] = &ONE_MODE_FORMAT, /* it differs only in that its FormatInfo repeats */
        [FORMAT_KNOCKOUT] = &KNOCKOUT_FORMAT,
    };
    return FORMATS[id];
}
