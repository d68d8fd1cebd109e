/* Play's insides, shared by play.c (the turn), seating.c (rooms), racing.c (races), asking.c (the store) and ghosts.c.
 */
#pragma once

#include "client/play/connection/uplink.h"
#include "client/play/play.h"
#include "client/play/race/playback.h"
#include "client/play/race/predictor.h"
#include "client/play/race/race_clock.h"
#include "client/play/race/rival.h"

enum {
    MAX_EVENTS = 32, /* waiting to be read. Rivals' are told only while there is room to spare */
};

/* What the player has asked for, kept so that it can be asked for again on a new connection. */
typedef struct {
    Join join; /* the latest, which may only be to leave */
    bool ready;
    uint32_t ready_race;
    bool board;
    BoardQuery board_query;
    uint64_t replay;  /* a run, or 0 */
    PlayerId profile; /* or 0 */
} Wishes;

typedef struct {
    uint64_t run;
    PlayerId player;
    char name[WIRE_NAME_CAPACITY];
    Playback playback;
} Ghost;

typedef struct {
    uint32_t count;
    Ghost *ghosts[MAX_GHOSTS];
    uint8_t *download; /* the replay that is arriving */
    NamedReplay *fetched;
} Haunt;

typedef struct {
    RaceClock clock;
    double tick;         /* its reading at the last update */
    uint32_t count_told; /* the countdown number last announced */
    uint32_t own_seat;
    Tick closes_at;
    bool kept; /* the run has been written as a replay */
    Micros next_log_request;
    Rival *rivals; /* by seat */
    uint32_t rival_count;
    Predictor predictor;
} Racing;

struct Play {
    PlayState state;
    Uplink uplink;
    Wishes wishes;
    Racing racing;
    Haunt haunt;
    Path replay_folder; /* empty if runs are not kept */

    bool welcomed_before;
    uint64_t server_instance;
    Tick grace;
    bool has_been_saved;
    uint32_t last_saved_race;

    bool automatic;
    uint32_t skill;
    bool thrifty;
    Micros now;
    Micros input_sent_at;

    PlayEvent events[MAX_EVENTS];
    uint32_t first_event;
    uint32_t event_count;
};

/* play.c. If nobody reads events, the oldest are dropped. */
PlayEvent *play_emit(Play *play, PlayEventKind kind);
void play_notice(Play *play, const char *format, ...) PRINTF_LIKE(2, 3);

/* seating.c */
void seating_hear_welcome(Play *play, const Welcome *welcome);
void seating_hear_refusal(Play *play, const Refusal *refusal);
void seating_hear_room(Play *play, const RoomUpdate *news);
void seating_hear_seats(Play *play, const SeatPage *page);
void seating_hear_emote(Play *play, const Emoted *emoted);

/* asking.c */
void asking_repeat(Play *play);
void asking_hear_refusal(Play *play, MessageType request);
void asking_hear_board(Play *play, const Board *board);
void asking_hear_profile(Play *play, const PlayerProfile *profile);
void asking_hear_saved(Play *play, const Receipt *receipt);

/* ghosts.c */
void ghosts_begin_race(Play *play);
void ghosts_repeat_request(Play *play);
void ghosts_hear_board(Play *play, const Board *board);
void ghosts_hear_replay(Play *play, const ReplayPage *page);
void ghosts_update(Play *play);
void ghosts_frame(const Play *play, RaceFrame *frame);
void ghosts_free(Play *play);

/* racing.c */
void racing_hear_snapshot(Play *play, const Snapshot *snapshot);
void racing_hear_log(Play *play, const LogPage *page);
void racing_hear_results(Play *play, const ResultPage *page);
void racing_update(Play *play);
void racing_write_input(Play *play, InputMessage *input);
void racing_forget(Play *play);

/* From the countdown until the server has agreed the end of the player's run. */
bool racing_owes_input(const Play *play);
