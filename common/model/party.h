/* What the server and the screens both know of a private room's formats, series and teams. */
#pragma once

#include "common/model/room.h"

/* server/rooms/formats has what each one does. */
typedef struct {
    const char *title;
    const char *lesson; /* one line that explains it */
    /* Which of the settings it uses. */
    bool uses_mode;
    bool uses_rounds;
    bool uses_playlist;

    bool repeats;    /* it keeps the last race's course, whose seed is known, so its races are unranked */
    bool eliminates; /* it has no teams, and whoever comes late watches */
} FormatInfo;

const FormatInfo *format_info(FormatId id);

/* Whether a format may pick this mode by itself. */
bool party_mode_suits(ModeId mode);

/* 0, or from 2 to MAX_TEAMS. */
uint32_t party_teams(const RoomSettings *settings);

/* Teams count from 1. No two names begin with the same letter. */
const char *party_team_name(uint32_t team);

/* Whether they ask for the same races. The lock and the pause make no difference. */
bool party_same_races(const RoomSettings *a, const RoomSettings *b);

/* How many of a cup's birds go through to its next round, but for ties. */
uint32_t party_cup_places(uint32_t birds);

/* Some rounds have been flown, and more are to come. */
bool series_is_live(const SeriesInfo *series);

/* A run that scored nothing wins nothing, even alone. */
bool standing_is_win(const Standing *standing);
