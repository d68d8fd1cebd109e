#include "client/session/run_tracker.h"

#include "common/sim/mode.h"

enum {
    RACES_BEFORE_WILD = 3,
};

/* The server's word if it has come, or else what was predicted. */
static Record own_record(const PlayState *play) {
    for (uint32_t i = 0; play->has_results && i < play->results.count; i++) {
        const Standing *standing = &play->results.standings[i];
        if (standing->player == play->player) {
            return standing->place == 0 ? NO_RECORD : record_of(standing->score, standing->hundredths);
        }
    }
    if (!play->entered || play->run.end == END_NONE) {
        return NO_RECORD;
    }
    const Outcome outcome = run_outcome(&play->run, &play->course);
    return record_of(outcome.score, outcome.hundredths);
}

static void follow_day(RunTracker *tracker, const PlayState *play, int64_t unix_seconds) {
    if (play->course.mode->daily && play->room.day != 0 && tracker->counts) {
        bests_follow_day(&tracker->user->bests, play->room.day);
        tracker->days_ahead = play->room.day - unix_seconds / SECONDS_PER_DAY;
    }
}

void run_tracker_begin(RunTracker *tracker, const PlayState *play, bool against_ghost, int64_t unix_seconds) {
    /* A ghost's daily course may be that of any day. */
    tracker->counts =
        !tracker->user->autopilot && play->room.challenge == 0 && !(against_ghost && play->course.mode->daily);
    tracker->unsettled = tracker->counts && play->entered; /* a watcher may have left this race, and been counted */
    follow_day(tracker, play, unix_seconds);
    tracker->best_before = tracker->user->bests.records[play->course.mode->id][play->course.rules->id];
}

void run_tracker_settle(RunTracker *tracker, const PlayState *play, int64_t unix_seconds) {
    const Record record = tracker->unsettled && play->has_race ? own_record(play) : NO_RECORD;
    if (record != NO_RECORD) {
        tracker->unsettled = false;
        follow_day(tracker, play, unix_seconds);
        tracker->zero_scores = record == 0 && !play->course.mode->solo ? tracker->zero_scores + 1 : 0;
        userdata_offer_best(tracker->user, play->course.mode->id, play->course.rules->id, record);
        if (!play->course.mode->solo && tracker->user->preferences.races_flown < RACES_BEFORE_WILD) {
            tracker->user->preferences.races_flown++;
            userdata_save_preferences(tracker->user);
        }
    }
}

Record run_tracker_best(const RunTracker *tracker, RoomSettings settings, int64_t unix_seconds) {
    const Bests *bests = &tracker->user->bests;
    const bool is_today = bests->day == unix_seconds / SECONDS_PER_DAY + tracker->days_ahead;
    return is_today || !mode_get(settings.mode)->daily ? bests->records[settings.mode][settings.rules] : NO_RECORD;
}

bool run_tracker_suggests_wild(const RunTracker *tracker) {
    bool tried = false;
    for (size_t mode = 0; mode < MODE_COUNT; mode++) {
        tried = tried || tracker->user->bests.records[mode][RULES_WILD] != NO_RECORD;
    }
    return !tried && tracker->user->preferences.races_flown >= RACES_BEFORE_WILD;
}
