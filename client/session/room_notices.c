#include "client/session/room_notices.h"

#include "client/session/party_words.h"

static void tell_of_settings(const RoomInfo *before, const RoomInfo *room, Notice *notice) {
    if (!party_same_races(&before->settings, &room->settings)) {
        char text[192];
        text_format(text, sizeof text, "The host changed the race: %s", party_summary(room).text);
        if (party_teams(&room->settings) > 0) {
            text_append(text, sizeof text, " · %u teams", (unsigned)room->settings.teams);
        }
        notice_show(notice, text);
    } else if (before->settings.paused != room->settings.paused) {
        notice_show(notice, room->settings.paused ? "The host has paused the races." : "The pause is over.");
    }
}

void room_notices_update(RoomNotices *seen, const PlayState *play, Notice *notice) {
    const RoomInfo *room = &play->room;
    const bool known = play->in_room && !room->is_public;
    const bool sitting_out = known && play->seats[room->own_seat].sitting_out;
    if (known && seen->known && seen->room.serial == room->serial) {
        if (room_info_is_host(room) != room_info_is_host(&seen->room)) {
            notice_show(notice, room_info_is_host(room) ? "You are the host now."
                                                        : "You were away, so the room has a new host.");
        } else if (sitting_out && !seen->sitting_out) {
            notice_show(notice, "You are sitting out until you say that you are back.");
        } else if (seen->sitting_out && !sitting_out) {
            notice->time_left = 0;
        } else if (!room_info_is_host(room)) {
            tell_of_settings(&seen->room, room, notice);
        }
    }
    *seen = (RoomNotices){known, *room, sitting_out};
}
