/* The browser's speaker is page/speaker.js, which keeps all the state. Its recordings are made by a second copy of this
 * program, in page/worker.js. */
#include "client/audio/speaker.h"

#include <emscripten.h>
#include <stdio.h>
#include <stdlib.h>

// clang-format off
EM_JS(bool, page_has_speaker, (void), { return Module.speaker.isOn(); })
EM_JS(void, page_play, (SoundId id, float volume), { Module.speaker.play(id, volume); })
EM_JS(bool, page_loop, (SoundId id, float volume), { return Module.speaker.loop(id, volume); })
EM_JS(void, worker_deliver, (SoundId id, const int16_t *samples, size_t count, uint32_t rate), {
    Module.deliver(id, new Int16Array(HEAP16.buffer, samples, count), rate);
})
// clang-format on

void web_render_sounds(void);

EMSCRIPTEN_KEEPALIVE void web_render_sounds(void) {
    for (SoundId id = SOUND_NONE + 1; id < SOUND_COUNT; id++) {
        Recording recording;
        Error error;
        if (sound_bank_render("/assets", id, &recording, &error)) {
            worker_deliver(id, recording.samples, recording.frames * SYNTH_CHANNELS, SYNTH_RATE);
            free(recording.samples);
        } else {
            fprintf(stderr, "flaprace: %s\n", error.text);
        }
    }
}

Speaker *speaker_open(const char *assets) {
    (void)assets;
    return NULL;
}

void speaker_close(Speaker *speaker) {
    (void)speaker;
}

bool speaker_has_device(Speaker *speaker) {
    (void)speaker;
    return page_has_speaker();
}

void speaker_play(Speaker *speaker, SoundId id, float volume) {
    (void)speaker;
    page_play(id, volume);
}

bool speaker_loop_music(Speaker *speaker, float volume) {
    (void)speaker;
    return page_loop(SOUND_MUSIC, volume);
}
