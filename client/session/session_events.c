/* What the news from a server means for the game as a whole: which screen comes next, and what is remembered. */
#include "client/screens/scene.h"

#include <string.h>

#include "common/sim/mode.h"

#define EMOTE_TIME SECONDS(3)
#define LAST_CALL SECONDS(5)

Record game_personal_best(const Game *game) {
    return game->best_before;
}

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

/* A ghost's daily course may be that of any day. */
bool game_run_counts(const Game *game) {
    return !game->def.autopilot && !(game->racing_ghost && game->state->course.mode->daily);
}

static void follow_day(Game *game) {
    if (game->state->course.mode->daily && game->state->day != 0 && game_run_counts(game)) {
        bests_follow_day(&game->bests, game->state->day);
        game->days_ahead = game->state->day - clock_unix_seconds() / SECONDS_PER_DAY;
    }
}

void game_settle_run(Game *game) {
    const PlayState *play = game->state;
    const Record record = game->unsettled && play->has_race ? own_record(play) : NO_RECORD;
    if (record == NO_RECORD) {
        return;
    }
    game->unsettled = false;
    follow_day(game);
    game->zero_scores = record == 0 && !play->course.mode->solo ? game->zero_scores + 1 : 0;
    Error error;
    if (bests_offer(&game->bests, play->course.mode->id, play->course.rules->id, record) &&
        !bests_save(&game->bests, &error)) {
        game_refuse(game, error.text);
    }
}

static void hear_race(Game *game) {
    const PlayState *play = game->state;
    if (play->has_race) {
        follow_day(game);
        game->race_notice[0] = '\0';
        game->best_before = game->bests.records[play->course.mode->id][play->course.rules->id];
        game->unsettled = game_run_counts(game);
        game->hold_until = 0;
        game->next = &RACE_SCENE;
    }
}

static void hear_status(Game *game, const Scene *scene) {
    const PlayStatus status = game->state->status;
    if (status == PLAY_ONLINE && !game_is_solo(game) && !game->online_is_hosted) {
        preferences_note_server(&game->preferences, &game->server);
        game_remember(game);
    } else if ((status == PLAY_FAILED || status == PLAY_KEY_CHANGED) && scene->online && scene != &CONNECT_SCENE) {
        game->next = &CONNECT_SCENE;
    }
}

static void hear_complaint(Game *game, const Scene *scene, const PlayEvent *event) {
    const bool notice = event->kind == PLAY_EVENT_NOTICE;
    game->hold_until = 0;
    if (notice) {
        text_copy(game->race_notice, sizeof game->race_notice, event->text);
    }
    if (scene != &CONNECT_SCENE && (notice || !scene->tells_refusals)) {
        game_refuse(game, event->text);
    }
}

static void hear_emote(Game *game, const PlayEvent *event) {
    if (!game->preferences.mute_emotes) {
        game->emotes[event->seat] = (SeatEmote){event->emote, game->now + EMOTE_TIME};
        announce(&game->announcer, (Announcement){.kind = ANNOUNCE_EMOTE,
                                                  .value = (int32_t)event->emote,
                                                  .own = event->seat == game->state->room.own_seat,
                                                  .seat = event->seat});
    }
}

void game_hear(Game *game, const PlayEvent *event) {
    const Scene *scene = game->next != NULL ? game->next : game->scene;
    const PlayState *play = game->state;
    const bool follows_room = scene->online && !game_is_solo(game);
    switch (event->kind) {
    case PLAY_EVENT_STATUS:
        hear_status(game, scene);
        break;
    case PLAY_EVENT_REFUSED:
    case PLAY_EVENT_NOTICE:
        hear_complaint(game, scene, event);
        break;
    case PLAY_EVENT_JOINED:
        memset(game->emotes, 0, sizeof game->emotes);
        game->next = game_is_solo(game) ? game->next : &LOBBY_SCENE;
        break;
    case PLAY_EVENT_LEFT:
        game->next = follows_room && !play->in_room && !play->joining ? &CONNECT_SCENE : game->next;
        break;
    case PLAY_EVENT_RACE:
        hear_race(game);
        break;
    case PLAY_EVENT_RESULTS:
        game->races_finished++;
        series_table_make(&game->series, play);
        game_settle_run(game);
        break;
    case PLAY_EVENT_EMOTE:
        hear_emote(game, event);
        break;
    default:
        break;
    }
}

void game_mind_room(Game *game) {
    const PlayState *room = play_state(game->online);
    uint32_t people = 0;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        people += room->seats[i].status != SEAT_EMPTY && !room->seats[i].bot ? 1 : 0;
    }
    const bool newcomer = people > game->people_in_room;
    game->people_in_room = people;
    if (!game_is_solo(game) || !room->in_room) {
        return;
    }
    if (room->starts_at > game->now) {
        char text[96];
        text_format(text, sizeof text, "Your friends' race starts within %d s, and you are in it.",
                    (int)((room->starts_at - game->now) / SECONDS(1)) + 1);
        game_notify(game, text);
        /* Not sooner, or the race would start without friends who are still on their way. */
        if (room->starts_at - game->now < LAST_CALL) {
            play_set_ready(game->online, true);
        }
    } else if (newcomer) {
        game_notify(game, "A friend has come into your room.");
    }
}
