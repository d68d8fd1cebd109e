/* What a fuzz target supplies, and what the targets share. Nothing outlives one input, so any finding repeats from
 * its file alone. */
#pragma once

#include "common/net/connect/listener.h"
#include "common/net/fake/memory_network.h"
#include "common/wire/message.h"

typedef struct Seeds Seeds;

/* Runs one input, and returns whether it got all the way in: as far as a well-formed one would. */
bool fuzz_run(Bytes input);

/* Gives the inputs to start from. */
void fuzz_seed(Seeds *seeds);

/* libFuzzer's name for fuzz_run(). */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What must hold whatever the input. */
#define CHECK(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

struct Seeds {
    const char *folder; /* to write them to, or NULL */
    uint32_t count;
};

/* A seed must get all the way in, so that a target cannot quietly stop reaching what it is for. */
void seeds_add(Seeds *seeds, Bytes seed);

/* The input up to its first NUL, in a block of exactly that size. The caller frees it. */
char *fuzz_text(Bytes input);
Bytes fuzz_bytes(const char *text);
bool is_printable(const char *text);

/* Targets with a state take a script: steps of an action, a wait in twentieths of a second, a 16-bit length and that
 * many bytes. Any bytes are a script. */
typedef struct {
    uint8_t action;
    Micros wait;
    Bytes bytes;
} Step;

typedef struct {
    size_t size;
    uint8_t data[8192];
} Script;

#define STEP_TIME MILLISECONDS(50)

bool script_next(Bytes *rest, Step *step);
void script_add(Script *script, Step step);
void script_add_message(Script *script, uint8_t action, Micros wait, Message *message);

/* Also checks that whatever decodes can be encoded, and then reads the same. */
bool decode_checked(Bytes bytes, Message *message);

static const Address SERVER_ADDRESS = {IP_LOOPBACK, DEFAULT_PORT};
static const AddressLimits FUZZ_LIMITS = {.connections = 16, .half_open = 2, .per_minute = {30, 8, 4, 4}};

Socket *fuzz_socket(MemoryHost *host, uint16_t port);
KeyPair fuzz_keys(uint64_t seed);

/* At SERVER_ADDRESS. */
Listener *fuzz_listener(MemoryHost *host, Limiter *limiter);
