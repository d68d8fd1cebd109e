/* What the game can ask of the web page that it runs in. The desktop's game has no Browser. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *origin; /* the page's, as "https://race.example.org" */
    bool (*copy)(const char *text);
    void (*share)(const char *link); /* NULL where the browser has no share sheet */
    /* Hands one of the game's files to the player. */
    void (*download)(const char *path);
    /* Asks the player for a file, which then arrives as if it had been dropped on the window. */
    void (*choose_file)(void);
} Browser;
