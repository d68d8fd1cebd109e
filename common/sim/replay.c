#include "common/sim/replay.h"

#include <string.h>

#include "common/sim/mode.h"
#include "common/sim/random.h"

static const uint8_t MAGIC[4] = {'F', 'L', 'P', 'R'};

enum {
    CHECKSUM_SIZE = 4,
};

typedef struct {
    uint8_t *data; /* NULL when only measuring */
    size_t size;
} Writer;

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    bool failed;
} Reader;

static uint32_t checksum(const uint8_t *data, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash_mix(hash, data[i]);
    }
    return (uint32_t)hash;
}

static void put_byte(Writer *writer, uint64_t byte) {
    if (writer->data != NULL) {
        writer->data[writer->size] = (uint8_t)byte;
    }
    writer->size++;
}

/* Seven bits a byte, lowest first. The top bit says that more follow. */
static void put_number(Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        put_byte(writer, number | 0x80U);
    }
    put_byte(writer, number);
}

static uint64_t get_number(Reader *reader, uint64_t max) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        const uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & 0x7FU) << shift;
        if (byte < 0x80 && number <= max) {
            return number;
        }
        if (byte < 0x80) {
            break;
        }
    }
    reader->failed = true;
    return 0;
}

static uint64_t version_for(const Mode *mode) {
    return mode->steers ? REPLAY_OF_TURNS : REPLAY_OF_FLAPS;
}

/* A press is one number: the ticks since the last, times this, plus its kind. */
static uint64_t kinds_of_press(uint64_t version) {
    return version == REPLAY_OF_TURNS ? PRESS_COUNT - 1 : 1;
}

size_t replay_encode(const Run *run, const Course *course, const InputLog *input, uint8_t *out) {
    Writer writer = {0};
    writer.data = out;
    for (size_t i = 0; i < sizeof MAGIC; i++) {
        put_byte(&writer, MAGIC[i]);
    }
    const Setup setup = course_setup(course);
    const uint64_t version = version_for(course->mode);
    const uint64_t header[] = {
        version,  setup.mode,          setup.rules,          setup.rules_version,      setup.seed,
        run->end, (uint64_t)run->tick, (uint64_t)run->score, (uint64_t)run->hundredths};
    for (size_t i = 0; i < sizeof header / sizeof header[0]; i++) {
        put_number(&writer, header[i]);
    }
    for (Tick from = 0, tick = 0; (tick = input_log_next(input, from, run->tick)) < run->tick; from = tick + 1) {
        put_number(&writer, (uint64_t)(tick - from) * kinds_of_press(version) + input_log_get(input, tick) - 1);
    }
    const uint32_t sum = out == NULL ? 0 : checksum(out, writer.size);
    for (uint32_t i = 0; i < CHECKSUM_SIZE; i++) {
        put_byte(&writer, sum >> (8 * i));
    }
    return writer.size;
}

static bool checksum_holds(const uint8_t *data, size_t body_size) {
    uint32_t stored = 0;
    for (uint32_t i = 0; i < CHECKSUM_SIZE; i++) {
        stored |= (uint32_t)data[body_size + i] << (8 * i);
    }
    return stored == checksum(data, body_size);
}

ReplayStatus replay_decode(const uint8_t *data, size_t size, Replay *replay) {
    if (size == 0 || memcmp(data, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0) {
        return REPLAY_NOT_A_REPLAY;
    }
    if (size > REPLAY_MAX_SIZE) {
        return REPLAY_TOO_LARGE;
    }
    /* The magic, the version and the checksum keep their places in every version. */
    if (size <= sizeof MAGIC + CHECKSUM_SIZE || !checksum_holds(data, size - CHECKSUM_SIZE)) {
        return REPLAY_DAMAGED;
    }
    Reader reader = {.at = data + sizeof MAGIC, .end = data + size - CHECKSUM_SIZE};
    const uint64_t version = get_number(&reader, UINT64_MAX);
    if (version < REPLAY_OF_FLAPS || version > REPLAY_VERSION) {
        return version > REPLAY_VERSION ? REPLAY_TOO_NEW : REPLAY_DAMAGED;
    }
    memset(replay, 0, sizeof *replay);
    replay->setup.mode = (ModeId)get_number(&reader, UINT8_MAX);
    replay->setup.rules = (RulesId)get_number(&reader, UINT8_MAX);
    replay->setup.rules_version = (uint32_t)get_number(&reader, UINT16_MAX);
    replay->setup.seed = get_number(&reader, UINT64_MAX);
    replay->end = (RunEnd)get_number(&reader, END_COUNT - 1);
    replay->ticks = (Tick)get_number(&reader, MAX_RUN_TICKS);
    replay->score = (int32_t)get_number(&reader, INT32_MAX);
    replay->hundredths = (int32_t)get_number(&reader, INT32_MAX);
    const uint64_t kinds = kinds_of_press(version);
    for (Tick tick = 0; reader.at < reader.end && !reader.failed; tick++) {
        const uint64_t number = get_number(&reader, MAX_RUN_TICKS * kinds);
        tick += (Tick)(number / kinds);
        reader.failed = reader.failed || tick >= replay->ticks;
        input_log_set(&replay->input, tick, (Press)(number % kinds + 1));
    }
    if (reader.failed || replay->end == END_NONE) {
        return REPLAY_DAMAGED;
    }
    const bool known = (uint32_t)replay->setup.mode < MODE_COUNT &&
                       rules_find((uint32_t)replay->setup.rules, replay->setup.rules_version) != NULL;
    if (!known) {
        return REPLAY_UNKNOWN_RULES;
    }
    return version == version_for(mode_get(replay->setup.mode)) ? REPLAY_OK : REPLAY_DAMAGED;
}

ReplayStatus replay_verify(const Replay *replay, Course *course, Run *run) {
    if (!course_init(course, replay->setup)) {
        return REPLAY_UNKNOWN_RULES;
    }
    *run = run_start(course);
    run_fly(run, course, &replay->input, replay->ticks);
    run_stop(run, replay->end >= END_CLOSED ? replay->end : END_CLOSED);
    const bool true_claim = run->end == replay->end && run->tick == replay->ticks && run->score == replay->score &&
                            run->hundredths == replay->hundredths;
    return true_claim ? REPLAY_OK : REPLAY_FALSE_CLAIM;
}

const char *replay_status_text(ReplayStatus status) {
    static const char *const TEXTS[] = {
        [REPLAY_OK] = "is a sound replay",
        [REPLAY_NOT_A_REPLAY] = "is not a Flaprace replay",
        [REPLAY_TOO_NEW] = "was written by a newer Flaprace; upgrade to open it",
        [REPLAY_TOO_LARGE] = "is larger than any replay can be",
        [REPLAY_DAMAGED] = "has been cut short or altered",
        [REPLAY_UNKNOWN_RULES] = "uses a mode or rules that this Flaprace does not have; upgrade to open it",
        [REPLAY_FALSE_CLAIM] = "claims a result that its flaps do not give",
    };
    return TEXTS[status];
}
