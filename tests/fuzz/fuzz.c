#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"

enum {
    STEP_HEADER_SIZE = 4,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run((Bytes){data, size});
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void seeds_add(Seeds *seeds, Bytes seed) {
    char name[32];
    text_format(name, sizeof name, "seed-%u", seeds->count++);
    Path path;
    Error error;
    if (seeds->folder != NULL && !(path_join(&path, seeds->folder, name, &error) &&
                                   file_write(path.text, seed.data, seed.size, FILE_PUBLIC, &error))) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILED);
    }
    if (!fuzz_run(seed)) {
        fprintf(stderr, "%s does not get all the way in.\n", name);
        exit(EXIT_FAILED);
    }
}

char *fuzz_text(Bytes input) {
    size_t length = 0;
    while (length < input.size && input.data[length] != 0) {
        length++;
    }
    char *text = memory_new(length + 1, 1);
    memcpy(text, input.data, length);
    return text;
}

Bytes fuzz_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool is_printable(const char *text) {
    char *copy = fuzz_text(fuzz_bytes(text));
    text_make_printable(copy);
    const bool same = strcmp(copy, text) == 0;
    free(copy);
    return same;
}

bool script_next(Bytes *rest, Step *step) {
    if (rest->size < STEP_HEADER_SIZE) {
        return false;
    }
    const size_t left = rest->size - STEP_HEADER_SIZE;
    const size_t asked = (size_t)bytes_get(rest->data + 2, 2) % (DATAGRAM_MAX_SIZE + 1);
    *step = (Step){.action = rest->data[0],
                   .wait = rest->data[1] * STEP_TIME,
                   .bytes = {rest->data + STEP_HEADER_SIZE, asked < left ? asked : left}};
    *rest = (Bytes){step->bytes.data + step->bytes.size, left - step->bytes.size};
    return true;
}

void script_add(Script *script, Step step) {
    CHECK(script->size + STEP_HEADER_SIZE + step.bytes.size <= sizeof script->data);
    uint8_t *out = script->data + script->size;
    out[0] = step.action;
    out[1] = (uint8_t)(step.wait / STEP_TIME);
    bytes_put(out + 2, step.bytes.size, 2);
    if (step.bytes.size > 0) {
        memcpy(out + STEP_HEADER_SIZE, step.bytes.data, step.bytes.size);
    }
    script->size += STEP_HEADER_SIZE + step.bytes.size;
}

void script_add_message(Script *script, uint8_t action, Micros wait, Message *message) {
    Packet packet;
    CHECK(message_encode(message, &packet));
    script_add(script, (Step){action, wait, {packet.data, packet.size}});
}

bool decode_checked(Bytes bytes, Message *message) {
    memset(message, 0, sizeof *message);
    if (!message_decode(bytes.data, bytes.size, message)) {
        return false;
    }
    Message again;
    Packet packet;
    memcpy(&again, message, sizeof again);
    CHECK(message_encode(&again, &packet));
    CHECK(packet.size <= bytes.size);
    CHECK(message_decode(packet.data, packet.size, &again));
    CHECK(memcmp((const uint8_t *)&again, (const uint8_t *)message, sizeof again) == 0);
    return true;
}

Socket *fuzz_socket(MemoryHost *host, uint16_t port) {
    Error error;
    Socket *socket = host->network.open(&host->network, (Address){IP_ANY, port}, 0, &error);
    CHECK(socket != NULL);
    return socket;
}

KeyPair fuzz_keys(uint64_t seed) {
    Entropy entropy = entropy_from_seed(~seed);
    return keys_generate(&entropy);
}

Listener *fuzz_listener(MemoryHost *host, Limiter *limiter) {
    Error error;
    Listener *listener = listener_create(&(ListenerDef){.socket = fuzz_socket(host, SERVER_ADDRESS.port),
                                                        .keys = fuzz_keys(0),
                                                        .entropy = entropy_from_seed(0),
                                                        .version = PROTOCOL_VERSION,
                                                        .max_players = 1,
                                                        .server_name = "Roost",
                                                        .limiter = limiter},
                                         &error);
    CHECK(listener != NULL);
    return listener;
}
