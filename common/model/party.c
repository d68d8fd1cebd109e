#include "common/model/party.h"

#include <string.h>

#include "common/sim/mode.h"

static const FormatInfo FORMATS[FORMAT_COUNT] = {
    [FORMAT_ONE_MODE] = {"One mode", "Every race is on a new course.", .uses_mode = true, .uses_rounds = true},
    [FORMAT_PLAYLIST] = {"Playlist", "The host's races, in order.", .uses_playlist = true},
    [FORMAT_SHUFFLE] = {"Shuffle", "The modes come in a random order, under random rules.", .uses_rounds = true},
    [FORMAT_VOTE] = {"Vote", "Everyone votes for the next race.", .uses_rounds = true},
    [FORMAT_SAME_COURSE] = {"Same course", "The last race's course again, unranked.", .uses_mode = true,
                            .uses_rounds = true, .repeats = true},
    [FORMAT_KNOCKOUT] = {"Knockout cup", "The last places drop out each round, until a final of two.",
                         .uses_mode = true, .eliminates = true},
};

const FormatInfo *format_info(FormatId id) {
    return &FORMATS[id];
}

bool party_mode_suits(ModeId mode) {
    return !mode_get(mode)->solo && !mode_get(mode)->alone;
}

uint32_t party_teams(const RoomSettings *settings) {
    return settings->teams < 2 || format_info(settings->format)->eliminates ? 0 : settings->teams;
}

const char *party_team_name(uint32_t team) {
    static const char *const NAMES[MAX_TEAMS] = {"Red", "Blue", "Green", "Plum"};
    return NAMES[team - 1];
}

bool party_same_races(const RoomSettings *a, const RoomSettings *b) {
    return a->format == b->format && a->mode == b->mode && a->rules == b->rules && a->rounds == b->rounds &&
           a->teams == b->teams && a->playlist_length == b->playlist_length &&
           memcmp(a->playlist, b->playlist, a->playlist_length * sizeof a->playlist[0]) == 0;
}

uint32_t party_cup_places(uint32_t birds) {
    if (birds > 8) {
        return (birds + 1) / 2;
    }
    return birds > 4 ? birds - 2 : (uint32_t)max_i32((int32_t)birds - 1, 1);
}

bool series_is_live(const SeriesInfo *series) {
    return series->flown > 0 && series->flown < series->rounds;
}

bool standing_is_win(const Standing *standing) {
    return standing->place == 1 && standing->score > 0;
}
