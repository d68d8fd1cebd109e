#include "client/load/plan/mix.h"

#include <string.h>

#include "client/load/plan/list.h"
#include "client/play/play.h"
#include "common/base/config/options.h"
#include "common/model/choices.h"
#include "common/sim/mode.h"

enum {
    MAX_WEIGHT = 1000,
};

const char *const TRANSPORT_NAMES[] = {[TRANSPORT_UDP] = "udp", [TRANSPORT_WEBSOCKET] = "websocket", NULL};

typedef bool ParseValue(const char *text, uint32_t *value, Error *error);

typedef struct {
    Mix *mix;
    ParseValue *parse;
} MixReader;

static bool parse_transport(const char *text, uint32_t *value, Error *error) {
    return option_set(&(Option){.kind = OPTION_CHOICE, .choices = TRANSPORT_NAMES}, text, value, error);
}

static bool parse_mode(const char *text, uint32_t *value, Error *error) {
    ModeId mode = MODE_SURVIVAL;
    const bool known = choice_parse_mode(text, &mode, error);
    *value = (uint32_t)mode;
    return known && (!mode_get(mode)->solo || FAIL(error, "%s is never raced on a server.", mode_get(mode)->title));
}

static bool parse_room_size(const char *text, uint32_t *value, Error *error) {
    uint64_t size = QUICK_PLAY;
    if (!text_same(text, "quick") && (!text_to_number(text, MAX_BIRDS, &size) || size == 0)) {
        return FAIL(error, "\"%s\" is neither a whole number from 1 to %d nor quick.", text, MAX_BIRDS);
    }
    *value = (uint32_t)size;
    return true;
}

static bool add_part(char *text, void *context, Error *error) {
    const MixReader *reader = context;
    Mix *mix = reader->mix;
    if (mix->count == MIX_MAX_PARTS) {
        return FAIL(error, "A mix has %d parts at most.", MIX_MAX_PARTS);
    }
    uint64_t weight = 1;
    char *colon = strchr(text, ':');
    if (colon != NULL) {
        *colon = '\0';
        if (!text_to_number(colon + 1, MAX_WEIGHT, &weight) || weight == 0) {
            return FAIL(error, "The weight \"%s\" is not a whole number from 1 to %d.", colon + 1, MAX_WEIGHT);
        }
    }
    char value[64];
    text_trim(value, sizeof value, text);
    mix->parts[mix->count].weight = (uint32_t)weight;
    return reader->parse(value, &mix->parts[mix->count++].value, error);
}

static bool parse_mix(const char *text, ParseValue *parse, Mix *mix, Error *error) {
    mix->count = 0;
    return list_parse(text, add_part, &(MixReader){mix, parse}, error);
}

bool mix_parse_transports(const char *text, void *field, Error *error) {
    return parse_mix(text, parse_transport, field, error);
}

bool mix_parse_modes(const char *text, void *field, Error *error) {
    return parse_mix(text, parse_mode, field, error);
}

bool mix_parse_room_sizes(const char *text, void *field, Error *error) {
    return parse_mix(text, parse_room_size, field, error);
}

uint32_t mix_next(const Mix *mix, const uint32_t dealt[MIX_MAX_PARTS]) {
    uint32_t next = 0;
    for (uint32_t i = 1; i < mix->count; i++) {
        if ((uint64_t)dealt[i] * mix->parts[next].weight < (uint64_t)dealt[next] * mix->parts[i].weight) {
            next = i;
        }
    }
    return next;
}

bool mix_has(const Mix *mix, uint32_t value) {
    for (uint32_t i = 0; i < mix->count; i++) {
        if (mix->parts[i].value == value) {
            return true;
        }
    }
    return false;
}
