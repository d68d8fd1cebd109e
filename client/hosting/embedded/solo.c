#include "client/hosting/embedded/solo.h"

#include <stdlib.h>

#include "client/hosting/embedded/embedded.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/net/fake/memory_network.h"

/* With nobody else to keep in step with, a stalled frame holds the game still and does not cost a life. */
#define LONGEST_FRAME MILLISECONDS(100)

enum {
    HANDSHAKE_TURNS = 8,
};

struct Solo {
    MemoryNetwork *network;
    MemoryHost host;
    Embedded *server;
    Play *play;
    Micros real_now;
    Micros now; /* what the server and the client are told */
    bool paused;
};

Solo *solo_create(const PlayDef *def, const char *folder, bool threadless, Micros now, Error *error) {
    Path data;
    if (!path_join(&data, folder, "solo", error)) {
        return NULL;
    }
    PlayDef own = *def;
    Solo *solo = memory_new(1, sizeof *solo);
    *solo = (Solo){.network = memory_network_create(), .real_now = now, .now = now};
    solo->host = memory_network_host(solo->network, IP_LOOPBACK);
    solo->server = embedded_create(&(EmbeddedDef){.network = &solo->host.network,
                                                  .address = {IP_LOOPBACK, DEFAULT_PORT},
                                                  .folder = data.text,
                                                  .name = "Solo",
                                                  .entropy = entropy_split(&own.entropy),
                                                  .solo = true,
                                                  .threadless = threadless},
                                   error);
    if (solo->server == NULL) {
        memory_network_destroy(solo->network);
        free(solo);
        return NULL;
    }
    own.network = &solo->host.network;
    own.server = (Endpoint){"127.0.0.1", DEFAULT_PORT};
    solo->play = play_create(&own, now);
    /* No time passes on this network, so it can be online before anyone looks. */
    for (uint32_t turn = 0; turn < HANDSHAKE_TURNS; turn++) {
        solo_update(solo, now, 0);
    }
    return solo;
}

void solo_destroy(Solo *solo) {
    if (solo != NULL) {
        play_destroy(solo->play);
        embedded_destroy(solo->server);
        memory_network_destroy(solo->network);
        free(solo);
    }
}

Play *solo_play(const Solo *solo) {
    return solo->play;
}

void solo_set_bot_level(Solo *solo, BotLevel level) {
    embedded_set_bot_skill(solo->server, bot_level_skill(level));
}

void solo_race(Solo *solo, RoomSettings settings) {
    solo->paused = false;
    embedded_give_course(solo->server, NULL);
    play_quick(solo->play, settings);
}

void solo_race_ghost(Solo *solo, const NamedReplay *replay) {
    const Setup *setup = &replay->replay.setup;
    solo_race(solo, (RoomSettings){.mode = setup->mode, .rules = setup->rules});
    embedded_give_course(solo->server, setup);
    play_add_ghost(solo->play, replay);
}

static Micros own_time(const Solo *solo, Micros real) {
    const Micros elapsed = solo->paused || real < solo->real_now ? 0 : real - solo->real_now;
    return solo->now + (elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME);
}

void solo_update(Solo *solo, Micros now, int64_t unix_seconds) {
    solo->now = own_time(solo, now);
    solo->real_now = now;
    embedded_update(solo->server, solo->now, unix_seconds);
    play_update(solo->play, solo->now);
}

void solo_press(Solo *solo, Press press, Micros when) {
    if (!solo->paused) {
        play_press(solo->play, press, own_time(solo, when));
    }
}

void solo_set_paused(Solo *solo, bool paused) {
    solo->paused = paused;
}
