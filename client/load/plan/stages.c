#include "client/load/plan/stages.h"

#include <string.h>

#include "client/load/plan/list.h"
#include "common/base/duration.h"

#define BLANKS " \t"

static const struct {
    const char *name;
    const char *before_clients;
    const char *before_length;
} WORDS[STAGE_KIND_COUNT] = {
    [STAGE_RAMP] = {"ramp", "to", "over"},
    [STAGE_HOLD] = {"hold", "at", "for"},
    [STAGE_SPIKE] = {"spike", "to", "for"},
};

void stages_add(Stages *stages, StageKind kind, uint32_t clients, Micros length) {
    stages->rows[stages->count++] = (Stage){.kind = kind,
                                            .from = kind == STAGE_RAMP ? stages->level : clients,
                                            .to = clients,
                                            .begins = stages->length,
                                            .ends = stages->length + length};
    stages->length += length;
    stages->level = kind == STAGE_SPIKE ? stages->level : clients;
    stages->peak = clients > stages->peak ? clients : stages->peak;
}

typedef struct {
    char text[32];
} StageWord;

static StageWord take_word(const char **text) {
    StageWord word;
    const size_t length = strcspn(*text, BLANKS);
    text_format(word.text, sizeof word.text, "%.*s", (int)length, *text);
    *text += length + strspn(*text + length, BLANKS);
    return word;
}

/* Moves past the next word if it is that one. */
static bool accept_word(const char **text, const char *word) {
    const char *rest = *text;
    const bool found = text_same(take_word(&rest).text, word);
    *text = found ? rest : *text;
    return found;
}

static bool refuse_stage(const char *text, Error *error) {
    return FAIL(
        error,
        "\"%.80s\" is not a stage, such as \"ramp to 500 over 30s\", \"hold for 2m\" or \"spike to 2000 for 10s\".",
        text);
}

static bool parse_length(const char *text, Micros *length, Error *error) {
    int64_t seconds = 0;
    if (!duration_parse(text, &seconds)) {
        return FAIL(error, "\"%.60s\" is not a length of time, such as 90s, 5m or 2h.", text);
    }
    *length = SECONDS(seconds);
    return true;
}

static bool add_typed(char *text, void *context, Error *error) {
    Stages *stages = context;
    const char *rest = text;
    uint32_t kind = 0;
    while (kind < STAGE_KIND_COUNT && !accept_word(&rest, WORDS[kind].name)) {
        kind++;
    }
    if (kind == STAGE_KIND_COUNT) {
        return refuse_stage(text, error);
    }
    const bool has_clients = accept_word(&rest, WORDS[kind].before_clients);
    uint64_t clients = stages->level;
    if (has_clients && !text_to_number(take_word(&rest).text, MAX_CLIENTS, &clients)) {
        return FAIL(error, "In \"%.80s\", the clients are not a whole number from 0 to %d.", text, MAX_CLIENTS);
    }
    if ((!has_clients && kind != STAGE_HOLD) || !(accept_word(&rest, "for") || accept_word(&rest, "over"))) {
        return refuse_stage(text, error);
    }
    Micros length = 0;
    if (!parse_length(rest, &length, error)) {
        return false;
    }
    if (stages->count == MAX_STAGES || length > SECONDS(MAX_RUN_SECONDS) - stages->length) {
        return FAIL(error, "There can be %d stages at most, and they can last a week in all.", MAX_STAGES);
    }
    stages_add(stages, (StageKind)kind, (uint32_t)clients, length);
    return true;
}

bool stages_parse(const char *text, void *field, Error *error) {
    return list_parse(text, add_typed, field, error);
}

void stages_describe(const Stages *stages, char *out, size_t capacity) {
    for (const Stage *stage = stages->rows; stage < stages->rows + stages->count; stage++) {
        text_append(out, capacity, "%s%s %s %u %s %us", stage == stages->rows ? "" : ", ", WORDS[stage->kind].name,
                    WORDS[stage->kind].before_clients, stage->to, WORDS[stage->kind].before_length,
                    (uint32_t)((stage->ends - stage->begins) / SECONDS(1)));
    }
}

Stages stages_scale(const Stages *stages, uint32_t peak, uint32_t seconds) {
    Stages scaled = {0};
    for (const Stage *stage = stages->rows; stage < stages->rows + stages->count; stage++) {
        const uint64_t clients = ((uint64_t)stage->to * peak + stages->peak - 1) / stages->peak;
        const Micros ends = stage->ends * seconds / (stages->length / SECONDS(1));
        stages_add(&scaled, stage->kind, (uint32_t)clients, ends - scaled.length);
    }
    return scaled;
}

/* Empty if the stage does not want that client. */
static Stay stay_within(const Stage *stage, uint32_t index) {
    const Micros length = stage->ends - stage->begins;
    if (index >= stage->from && index < stage->to) {
        return (Stay){stage->begins + length * (index - stage->from) / (stage->to - stage->from), stage->ends};
    }
    if (index >= stage->to && index < stage->from) {
        return (Stay){stage->begins, stage->ends - length * (index - stage->to) / (stage->from - stage->to)};
    }
    return (Stay){stage->begins, index < stage->to ? stage->ends : stage->begins};
}

Stay stages_next_stay(const Stages *stages, uint32_t index, Micros after) {
    Stay stay = {NEVER, NEVER};
    for (const Stage *stage = stages->rows; stage < stages->rows + stages->count; stage++) {
        Stay part = stay_within(stage, index);
        const bool is_empty = part.begins == part.ends;
        part.ends = part.ends == stages->length ? NEVER : part.ends;
        if (is_empty || part.ends <= after) {
            continue;
        }
        if (stay.begins == NEVER) {
            stay = (Stay){part.begins > after ? part.begins : after, part.ends};
        } else if (part.begins == stay.ends) {
            stay.ends = part.ends;
        }
    }
    return stay;
}

bool stages_ramp_during(const Stages *stages, Micros begins, Micros ends) {
    for (const Stage *stage = stages->rows; stage < stages->rows + stages->count; stage++) {
        if (stage->kind == STAGE_RAMP && stage->begins < ends && stage->ends > begins) {
            return true;
        }
    }
    return false;
}
