/* Public keys, which are who players and servers are. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    KEY_SIZE = 32,
};

typedef struct {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

/* The first eight bytes of a player's key: how others refer to them. Bots have 0. */
typedef uint64_t PlayerId;

typedef struct {
    char text[2 * KEY_SIZE + 1];
} KeyText;

bool key_equal(const PublicKey *a, const PublicKey *b);
PlayerId key_player_id(const PublicKey *key);

typedef struct {
    char text[8];
} PlayerTag;

/* As #k7x2m9. Shown beside a name, it tells apart players whose names look alike. */
PlayerTag player_tag(PlayerId player);

/* The players whose ids lie between two, both included. */
typedef struct {
    PlayerId first;
    PlayerId last;
} IdRange;

/* Reads an id, as 16 hexadecimal digits, or a tag, with or without its #. */
bool id_range_parse(const char *text, IdRange *ids);

/* As 64 hexadecimal digits, and back from those in any letter case. */
KeyText key_format(const PublicKey *key);
bool key_parse(const char *text, PublicKey *key);
