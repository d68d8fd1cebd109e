/* Words for a room's format, its next race, and the player's part in it. */
#pragma once

#include "client/play/play.h"
#include "common/model/party.h"

typedef struct {
    char text[96];
} PartyText;

/* "Maze · Wild" */
PartyText party_kind_words(RaceKind kind);

/* "One race", "3 rounds" */
PartyText party_rounds_words(uint32_t rounds);

/* The next race and the format: "Maze · Wild · Playlist". With one mode, its rounds stand for the format. */
PartyText party_summary(const RoomInfo *room);

/* The round that is on, or comes next: "Round 2", "Final". With no series, "Next race". */
PartyText party_round_words(const PlayState *play);

/* What is at stake in that round, as a sentence and a space. Empty with no series. */
PartyText party_stakes(const PlayState *play);

/* For a player who has no bird in the race on show. */
const char *party_watching_words(const PlayState *play);
