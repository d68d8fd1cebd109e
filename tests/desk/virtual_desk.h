/* The game inside the test, in a window that is not shown, on the virtual clock and network of a World. */
#pragma once

#include "client/game/game.h"
#include "tests/desk/desk.h"
#include "tests/scenario/world.h"

#define VIRTUAL_SERVER ((Endpoint){"192.0.2.1", DEFAULT_PORT})

typedef struct {
    Desk desk;
    World *world;
    MemoryHost host;
    GameWindow window;
    Host hosting; /* zeroed, the game cannot host */
    Path data;
    void (*on_frame)(Desk *desk); /* after each; may be NULL */
    Game *game;                   /* NULL once it has quit */
    FILE *stream;
    char *transcript;
    size_t transcript_size;
} VirtualDesk;

int virtual_desk_set_up(void **state);
int virtual_desk_tear_down(void **state);

#define VIRTUAL_CASE(name) cmocka_unit_test_setup_teardown(name, virtual_desk_set_up, virtual_desk_tear_down)

/* Lets the game that is launched next host. The world's server stands in for its own. */
void virtual_desk_allow_hosting(VirtualDesk *self);

/* Starts the world's server too, if it is not running. */
void virtual_desk_launch(Desk *desk, LaunchOptions options);
void virtual_desk_quit(Desk *desk);
