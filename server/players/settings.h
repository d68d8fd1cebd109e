/* What an operator can choose about the game. server/settings.c holds the defaults and the bounds. */
#pragma once

#include "common/model/room.h"
#include "common/net/connect/address_limits.h"
#include "common/net/connect/connect_cookie.h"

typedef struct {
    char name[NAME_CAPACITY];
    char motd[WIRE_TEXT_CAPACITY];
    char password[PASSWORD_CAPACITY];
    char download_url[DOWNLOAD_URL_CAPACITY];
    char blocked_words[1024]; /* see name_next_word() */
    uint32_t max_players;
    uint32_t max_rooms;
    uint32_t room_size;   /* birds in a private room */
    uint32_t quick_size;  /* birds in a public room */
    uint32_t quick_birds; /* bots top a public race up to this */
    uint32_t bot_skill;
    uint32_t grace_ms;
    uint32_t seat_seconds; /* for which a seat outlives its connection */
    bool rank_automatic;
    bool solo; /* it runs inside one player's game, so it offers the solo modes */
    AddressLimits address_limits;
} GameSettings;

static inline Tick settings_grace(const GameSettings *settings) {
    return (Tick)(settings->grace_ms * TICKS_PER_SECOND / 1000);
}
