/* What the store holds about one player, for the operator and for the player: runs, reports and addresses. */
#pragma once

#include "common/base/os/address.h"
#include "common/model/name.h"
#include "common/model/report.h"
#include "common/sim/record.h"
#include "common/sim/run.h"

enum {
    ADDRESS_KEEP_HOURS = 72,
    MAX_PLAYER_ADDRESSES = 16,
    MAX_LISTED_RUNS = 200,
    MAX_LISTED_REPORTS = 200,
    MAX_OPEN_REPORTS = 10000,
};

typedef struct {
    PlayerId player; /* if `run` is 0 */
    uint64_t run;
    bool hidden; /* false restores */
} Hiding;

typedef struct {
    bool changed;
    bool player_hidden; /* so their runs are too, whatever was said of each */
} HidingOutcome;

/* With neither, it is all the open reports. */
typedef struct {
    uint64_t number;
    PlayerId player; /* whom they are about */
} ReportChoice;

typedef enum {
    REPORT_TAKEN,
    REPORT_NO_SUBJECT,
    REPORT_TOO_MANY, /* from this player */
    REPORT_LIST_FULL,
    REPORT_OUTCOME_COUNT,
} ReportOutcome;

typedef struct {
    uint64_t number;
    Report report;
    char name[NAME_CAPACITY]; /* as it was then */
    PlayerId reporter;        /* 0 if they have been deleted */
    int64_t made_at;
    bool open;
} StoredReport;

typedef struct {
    StoredReport *reports; /* whoever takes the reply frees it */
    uint32_t count;        /* up to MAX_LISTED_REPORTS */
    uint32_t total;
} ReportList;

typedef struct {
    Ip ip;
    int64_t seen_at; /* Unix seconds */
} SeenAddress;

/* The latest first. */
typedef struct {
    uint32_t count;
    SeenAddress each[MAX_PLAYER_ADDRESSES];
} PlayerAddresses;

typedef struct {
    uint64_t run;
    int64_t started_at;
    ModeId mode;
    RulesId rules;
    Record record;
    bool ranked; /* or it will be, once it is restored */
    bool hidden;
    bool automatic;
    bool copied;
    size_t replay_at; /* among the replays */
    size_t replay_size;
} ListedRun;

typedef struct {
    char name[NAME_CAPACITY]; /* empty if no run of theirs is stored */
    int64_t first_seen;
    bool hidden;
    uint32_t stored_runs;
    PlayerAddresses addresses;
    ListedRun *runs; /* their latest, their bests of all time and those hidden singly */
    uint32_t run_count;
    uint8_t *replays; /* whoever takes the reply frees this and the runs */
} PlayerDetails;

/* A player's export is a JSON file, given out a part at a time. */
typedef struct {
    uint64_t after_run; /* as it was asked for: 0 is the first part */
    uint64_t next;      /* what to ask for next, or 0 after the last part */
    char *text;         /* whoever takes the reply frees it */
    size_t size;
} ExportPart;
