#include "client/hosting/embedded/solo.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "client/hosting/embedded/embedded.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/net/fake/memory_network.h"

/* With nobody else to keep in step with, a stalled frame holds the game still and does not cost a life. */
#define LONGEST_FRAME MILLISECONDS(100)

enum {
    HANDSHAKE_TURNS = 8,
};

struct Solo {
    MemoryNetwork *network;
    MemoryHost host;
    Path folder;
    EmbeddedDef def;
    Thread *opener;
    atomic_bool opening; /* until it is false, the network and the next two fields are the opener's */
    Embedded *embedded;  /* NULL if it could not be opened */
    Error failure;
    Play *play;
    bool race_asked; /* the next three are yet to be given to the server, which may still be opening */
    uint32_t bot_skill;
    bool has_course;
    Setup course;
    Micros real_now;
    Micros now; /* what the server and the client are told */
    bool paused;
};

static void open_server(void *context) {
    Solo *solo = context;
    Path data;
    solo->def.folder = data.text;
    solo->embedded = path_join(&data, solo->folder.text, "solo", &solo->failure)
                         ? embedded_create(&solo->def, &solo->failure)
                         : NULL;
    solo->opening = false;
}

Solo *solo_create(const PlayDef *def, const Path *folder, bool threadless, Micros now) {
    PlayDef own = *def;
    Solo *solo = memory_new(1, sizeof *solo);
    *solo = (Solo){.network = memory_network_create(),
                   .folder = *folder,
                   .opening = true,
                   .bot_skill = bot_level_skill(BOT_STEADY),
                   .real_now = now,
                   .now = now};
    solo->host = memory_network_host(solo->network, IP_LOOPBACK);
    solo->def = (EmbeddedDef){.network = &solo->host.network,
                              .address = {IP_LOOPBACK, DEFAULT_PORT},
                              .name = "Solo",
                              .entropy = entropy_split(&own.entropy),
                              .solo = true,
                              .threadless = threadless};
    own.network = &solo->host.network;
    own.server = (Endpoint){"127.0.0.1", DEFAULT_PORT};
    solo->play = play_create(&own, now);
    if (threadless) {
        open_server(solo);
    } else {
        solo->opener = thread_start(open_server, solo);
    }
    return solo;
}

const char *solo_failure(const Solo *solo) {
    return !solo->opening && solo->embedded == NULL ? solo->failure.text : NULL;
}

void solo_destroy(Solo *solo) {
    if (solo != NULL) {
        if (solo->opener != NULL) {
            thread_join(solo->opener);
        }
        play_destroy(solo->play);
        if (solo->embedded != NULL) {
            embedded_destroy(solo->embedded);
        }
        memory_network_destroy(solo->network);
        free(solo);
    }
}

Play *solo_play(const Solo *solo) {
    return solo->play;
}

void solo_set_bot_level(Solo *solo, BotLevel level) {
    solo->bot_skill = bot_level_skill(level);
}

void solo_race(Solo *solo, RoomSettings settings) {
    solo->paused = false;
    solo->race_asked = true;
    solo->has_course = false;
    play_quick(solo->play, settings);
}

void solo_race_ghost(Solo *solo, const NamedReplay *replay) {
    const Setup *setup = &replay->replay.setup;
    solo_race(solo, (RoomSettings){.mode = setup->mode, .rules = setup->rules});
    solo->has_course = true;
    solo->course = *setup;
    play_add_ghost(solo->play, replay);
}

static Micros own_time(const Solo *solo, Micros real) {
    const Micros elapsed = solo->paused || real < solo->real_now ? 0 : real - solo->real_now;
    return solo->now + (elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME);
}

void solo_update(Solo *solo, Micros now, int64_t unix_seconds) {
    if (solo->opening || solo->embedded == NULL) {
        return;
    }
    solo->now = own_time(solo, now);
    solo->real_now = now;
    Server *server = embedded_server(solo->embedded);
    if (solo->race_asked) {
        solo->race_asked = false;
        server_set_bot_skill(server, solo->bot_skill);
        server_give_course(server, solo->has_course ? &solo->course : NULL);
    }
    /* No time passes on this network, so the whole handshake fits in one frame. */
    const uint32_t turns = play_state(solo->play)->status == PLAY_CONNECTING ? HANDSHAKE_TURNS : 1;
    for (uint32_t turn = 0; turn < turns; turn++) {
        server_update(server, solo->now, unix_seconds);
        play_update(solo->play, solo->now);
    }
}

void solo_press(Solo *solo, Press press, Micros when) {
    if (!solo->paused) {
        play_press(solo->play, press, own_time(solo, when));
    }
}

void solo_set_paused(Solo *solo, bool paused) {
    solo->paused = paused;
}
