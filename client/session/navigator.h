/* Which screen is on show, and the screens that Back returns to. A change takes effect between frames. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SCREEN_PLAIN = 0,
    SCREEN_ONLINE = 1U << 0U,         /* it needs the Play on show, and gives way when the connection fails */
    SCREEN_TELLS_REFUSALS = 1U << 1U, /* in its own way, so they need no notice */
    SCREEN_TAKES_FILES = 1U << 2U,    /* that are dropped on the window */
    SCREEN_SHOWS_RACE = 1U << 3U,
} ScreenTrait;

/* A new screen is a row here, and a file in client/screens that defines NAME_SCREEN. */
#define SCREENS(X)                                   \
    X(MENU, SCREEN_TAKES_FILES)                      \
    X(LOGO, SCREEN_PLAIN)                            \
    X(MORE, SCREEN_PLAIN)                            \
    X(MODES, SCREEN_PLAIN)                           \
    X(FIND, SCREEN_PLAIN)                            \
    X(NAME, SCREEN_PLAIN)                            \
    X(JOIN, SCREEN_PLAIN)                            \
    X(SERVER, SCREEN_PLAIN)                          \
    X(PASSWORD, SCREEN_PLAIN)                        \
    X(KEY_FILE, SCREEN_TAKES_FILES)                  \
    X(QUIT, SCREEN_PLAIN)                            \
    X(LEAVE, SCREEN_ONLINE)                          \
    X(CONNECT, SCREEN_ONLINE)                        \
    X(LOBBY, SCREEN_ONLINE)                          \
    X(HOSTING_DETAILS, SCREEN_ONLINE)                \
    X(RESULTS, SCREEN_ONLINE)                        \
    X(RACE, SCREEN_ONLINE | SCREEN_SHOWS_RACE)       \
    X(WATCH, SCREEN_SHOWS_RACE)                      \
    X(WATCH_RACE, SCREEN_ONLINE | SCREEN_SHOWS_RACE) \
    X(PRACTICE_OFFER, SCREEN_ONLINE)                 \
    X(LEADERBOARD, SCREEN_TELLS_REFUSALS)            \
    X(PROFILE, SCREEN_TELLS_REFUSALS)                \
    X(REPORT, SCREEN_PLAIN)                          \
    X(OWN_DATA, SCREEN_PLAIN)                        \
    X(DELETE_DATA, SCREEN_PLAIN)                     \
    X(AWARDS, SCREEN_PLAIN)                          \
    X(CHALLENGE, SCREEN_TELLS_REFUSALS)              \
    X(OWN_CHALLENGES, SCREEN_TELLS_REFUSALS)         \
    X(SHARE, SCREEN_ONLINE | SCREEN_TELLS_REFUSALS)  \
    X(REPLAYS, SCREEN_TAKES_FILES)                   \
    X(SETTINGS, SCREEN_PLAIN)                        \
    X(WARDROBE, SCREEN_PLAIN)                        \
    X(IDENTITY, SCREEN_TAKES_FILES)                  \
    X(KEY_CODE, SCREEN_PLAIN)                        \
    X(IMPORT, SCREEN_PLAIN)

#define AS_SCREEN_ID(name, traits) SCREEN_##name,
typedef enum {
    SCREENS(AS_SCREEN_ID) SCREEN_COUNT,
} ScreenId;

enum {
    MAX_SCREEN_DEPTH = 8,
};

/* Zeroed, it is at the menu, which is always at the bottom of the stack. */
typedef struct {
    uint32_t depth; /* of the top screen */
    struct {
        ScreenId id;
        uint32_t focus; /* the widget that had it when another screen was opened on top; or 0 */
    } stack[MAX_SCREEN_DEPTH];
    uint32_t changes; /* so far: even the same screen is entered afresh */
    bool quit;        /* the player has left the game */
} Navigator;

bool screen_has(ScreenId id, ScreenTrait trait);

ScreenId navigator_top(const Navigator *navigator);

/* The one that Back leads to. */
ScreenId navigator_below(const Navigator *navigator);

void navigator_open(Navigator *navigator, ScreenId id);

/* Closes every screen above `depth`, and opens one in their place. */
void navigator_open_above(Navigator *navigator, uint32_t depth, ScreenId id);

void navigator_back(Navigator *navigator);
void navigator_back_to(Navigator *navigator, uint32_t depth);

/* The top screen's kept focus, once. */
uint32_t navigator_take_focus(Navigator *navigator);
