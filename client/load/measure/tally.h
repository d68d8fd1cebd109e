/* All that is measured, over a stretch of time and some of the players. Tallies add up, and a zeroed one is empty. */
#pragma once

#include "client/load/measure/latency_histogram.h"
#include "client/play/play.h"

typedef enum {
    TOTAL_DISCONNECTS,
    TOTAL_REFUSALS,
    TOTAL_GAVE_UP,      /* with no reason from the server */
    TOTAL_LEFT_MISSING, /* these two as their heads, for clients whose stage ended */
    TOTAL_LEFT_ROOMLESS,
    TOTAL_LEFT,
    TOTAL_VANISHED,
    TOTAL_REJOINED,
    TOTAL_RACES, /* each counted once, not once a player */
    TOTAL_FLAPS,
    TOTAL_CORRECTIONS,
    TOTAL_RESULTS_CHECKED,
    TOTAL_MISMATCHES,
    TOTAL_RUNS_ENDED,
    TOTAL_RUNS_SAVED,
    TOTAL_RUNS_UNSAVED, /* whose receipts were overdue when their clients left */
    TOTAL_BOARDS,
    TOTAL_BOARD_ENTRIES, /* on the boards of those answers, added up */
    TOTAL_RACING_MICROS,
    TOTAL_RACING_SNAPSHOTS,
    TOTAL_RACING_INPUTS,
    TOTAL_RACING_BYTES_DOWN,
    TOTAL_RACING_BYTES_UP,
    TOTAL_BYTES_DOWN, /* these four are all that the sockets moved */
    TOTAL_BYTES_UP,
    TOTAL_DATAGRAMS_DOWN,
    TOTAL_DATAGRAMS_UP,
    TOTAL_COUNT,
} Total;

/* Clients at the end of the stretch. */
typedef enum {
    HEADS_CLIENTS,
    HEADS_CONNECTED, /* have been online */
    HEADS_PRESENT,   /* on a visit, online or not */
    HEADS_ONLINE,
    HEADS_JOINING,
    HEADS_SEATED,
    HEADS_RACING,
    HEADS_MISSING,      /* should be online, and are not */
    HEADS_ROOMLESS,     /* online, but refused a room or long kept waiting for one */
    HEADS_UNSAVED_RUNS, /* of theirs, whose receipts are overdue */
    HEADS_COUNT,
} Heads;

typedef enum {
    DELAY_JOIN,
    DELAY_ACK,
    DELAY_GAP,
    DELAY_RIVAL,
    DELAY_SAVE,
    DELAY_BOARD,
    DELAY_LATENESS,      /* of the tool, in giving a racing client its turn */
    DELAY_JOIN_LATENESS, /* the same, added up over one join */
    DELAY_COUNT,
} Delay;

typedef struct {
    uint64_t totals[TOTAL_COUNT];
    uint64_t heads[HEADS_COUNT];
    uint64_t refusals[REFUSAL_COUNT];
    LatencyHistogram delays[DELAY_COUNT];
} Tally;

/* Adds other players over the same stretch. */
void tally_merge(Tally *sum, const Tally *part);

/* Adds the same players over the next stretch. */
void tally_extend(Tally *sum, const Tally *next);

void tally_refusal(Tally *tally, RefusalReason reason);
