#include "client/session/party_words.h"

#include "common/sim/mode.h"

PartyText party_kind_words(RaceKind kind) {
    PartyText words;
    text_format(words.text, sizeof words.text, "%s · %s", mode_get(kind.mode)->title, rules_latest(kind.rules)->title);
    return words;
}

PartyText party_rounds_words(uint32_t rounds) {
    PartyText words = {"One race"};
    if (rounds > 1) {
        text_format(words.text, sizeof words.text, "%u rounds", (unsigned)rounds);
    }
    return words;
}

PartyText party_summary(const RoomInfo *room) {
    const RoomSettings *settings = &room->settings;
    const PartyText rounds = party_rounds_words(settings->rounds);
    PartyText words = party_kind_words(room->series.next);
    text_append(words.text, sizeof words.text, " · %s",
                settings->format == FORMAT_ONE_MODE ? rounds.text : format_info(settings->format)->title);
    return words;
}

/* 0 unless a cup is under way. */
static uint32_t count_contenders(const PlayState *play) {
    const bool cup = format_info(play->room.settings.format)->eliminates && series_is_live(&play->room.series);
    uint32_t count = 0;
    for (uint32_t i = 0; cup && i < play->seat_count; i++) {
        count += play->seats[i].status != SEAT_EMPTY && !play->seats[i].knocked_out ? 1 : 0;
    }
    return count;
}

PartyText party_round_words(const PlayState *play) {
    const SeriesInfo *series = &play->room.series;
    PartyText words = {"Next race"};
    if (count_contenders(play) == 2) {
        text_copy(words.text, sizeof words.text, "Final");
    } else if (series->rounds > 1) {
        text_format(words.text, sizeof words.text, "Round %u",
                    series_is_live(series) ? (unsigned)series->flown + 1 : 1);
    }
    return words;
}

PartyText party_stakes(const PlayState *play) {
    const FormatInfo *format = format_info(play->room.settings.format);
    const uint32_t contenders = count_contenders(play);
    const PartyText round = party_round_words(play);
    PartyText words = {""};
    if (contenders > 2) {
        text_format(words.text, sizeof words.text, "%s: the best %u go through. ", round.text,
                    (unsigned)party_cup_places(contenders));
    } else if (format->eliminates) {
        text_format(words.text, sizeof words.text, "%s of the cup. ", round.text);
    } else if (play->room.series.rounds > 1) {
        text_format(words.text, sizeof words.text, "%s of %u. ", round.text, (unsigned)play->room.series.rounds);
    }
    return words;
}

const char *party_watching_words(const PlayState *play) {
    const SeatInfo *own = &play->seats[play->room.own_seat];
    if (own->sitting_out) {
        return "You are sitting out";
    }
    return own->knocked_out && series_is_live(&play->room.series) ? "You fly again after this cup"
                                                                  : "The next race is yours to fly";
}
