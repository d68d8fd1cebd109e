#include "client/ui/scoring.h"

#include "common/base/memory.h"
#include "common/base/text/text.h"
#include "common/model/party.h"

#define USUAL_SAVE SECONDS(3)

#define BY_CLEARING "Ate every pellet: by time. The rest: by score"

static const struct {
    const char *one;
    const char *many;
    const char *order;
} MEASURES[] = {
    [MODE_SURVIVAL] = {"pipe", "pipes", "The furthest first"},
    [MODE_SPRINT] = {"pipe", "pipes", "Finishers by time, then the rest by distance"},
    [MODE_FEAST] = {"pt", "pts", BY_CLEARING},
    [MODE_DAILY] = {"pipe", "pipes", "The furthest first, on the day's one course"},
    [MODE_PRACTICE] = {"pipe", "pipes", ""},
    [MODE_MAZE] = {"pt", "pts", BY_CLEARING},
    [MODE_SPRINT_PRACTICE] = {"pipe", "pipes", ""},
    [MODE_FEAST_PRACTICE] = {"pt", "pts", ""},
    [MODE_MAZE_PRACTICE] = {"pt", "pts", ""},
};
_Static_assert(COUNT_OF(MEASURES) == MODE_COUNT, "every mode has a row");

ScoreText scoring_format(ModeId mode, Record record) {
    ScoreText out;
    text_copy(out.text, sizeof out.text, record_format(record).text);
    if (record_hundredths(record) == 0) {
        text_append(out.text, sizeof out.text, " %s", record == 1 ? MEASURES[mode].one : MEASURES[mode].many);
    }
    return out;
}

const char *scoring_order(ModeId mode) {
    return MEASURES[mode].order;
}

ScoreText scoring_ordinal(uint32_t place) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    const bool regular = place % 10 < COUNT_OF(ENDINGS) && place / 10 % 10 != 1;
    ScoreText out;
    text_format(out.text, sizeof out.text, "%u%s", (unsigned)place, ENDINGS[regular ? place % 10 : 0]);
    return out;
}

Fate scoring_fate(const PlayState *play, bool against_ghost, Micros waited, const char *notice) {
    if (play->has_receipt && play->receipt.ranked) {
        return (Fate){"Saved", "It counts on the leaderboard.", false};
    }
    if (play->has_receipt && play->room.challenge != 0 && play->receipt.rank > 0) {
        return (Fate){"Saved", "It counts on this challenge's board.", false};
    }
    if (play->has_receipt && play->receipt.copied) {
        return (Fate){"Saved, but unranked", "Someone flew this course before you with much the same flaps.", true};
    }
    if (play->has_receipt && format_info(play->room.settings.format)->repeats) {
        return (Fate){"Saved, but unranked", "A course that is flown again is never ranked.", false};
    }
    if (play->has_receipt) {
        return (Fate){"Saved, but unranked", against_ghost ? "A race against a ghost is never ranked." : "", false};
    }
    if (play->room.unkept) {
        return (Fate){"Unranked", notice[0] != '\0' ? notice : "The server cannot store this race.", true};
    }
    /* The notice says whether it still will be. */
    if (notice[0] != '\0') {
        return (Fate){"Not saved", notice, true};
    }
    return waited < USUAL_SAVE ? (Fate){"Saving…", "", false}
                               : (Fate){"Not saved yet", "The server has not said that this run is on its disk.", true};
}
