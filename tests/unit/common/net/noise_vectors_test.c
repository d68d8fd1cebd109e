/* The handshake against other implementations. Given their keys and payloads, each of our sides must write the very
 * bytes that theirs wrote, and read those of their other side. */
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/os/file.h"
#include "common/net/crypto/noise.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

typedef struct {
    size_t size;
    uint8_t data[512];
} Blob;

static Blob field_of(const cJSON *object, const char *name) {
    const char *hex = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    REQUIRE(hex != NULL);
    Blob blob = {.size = strlen(hex) / 2};
    REQUIRE(blob.size <= sizeof blob.data - NOISE_MAX_OVERHEAD);
    for (size_t i = 0; i < blob.size; i++) {
        const char pair[] = {hex[2 * i], hex[2 * i + 1], '\0'};
        blob.data[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return blob;
}

static Bytes bytes_of(const Blob *blob) {
    return (Bytes){blob->data, blob->size};
}

static void assert_same(Blob found, Blob expected) {
    assert_int_equal(found.size, expected.size);
    assert_memory_equal(found.data, expected.data, expected.size);
}

static Noise start(const cJSON *vector, NoiseRole role) {
    const bool initiator = role == NOISE_INITIATOR;
    const Blob prologue = field_of(vector, initiator ? "init_prologue" : "resp_prologue");
    const Blob own = field_of(vector, initiator ? "init_static" : "resp_static");
    const Blob ephemeral = field_of(vector, initiator ? "init_ephemeral" : "resp_ephemeral");
    const KeyPair keys[] = {keys_from_secret(own.data), keys_from_secret(ephemeral.data)};
    Noise noise;
    noise_start(&noise, role, bytes_of(&prologue), &keys[0], &keys[1]);
    return noise;
}

static void check_handshake_message(const cJSON *message, Noise *writer, Noise *reader) {
    const Blob payload = field_of(message, "payload");
    Blob sent = {0};
    Blob read = {0};
    assert_true(noise_write(writer, bytes_of(&payload), sent.data, &sent.size));
    assert_same(sent, field_of(message, "ciphertext"));
    assert_true(noise_read(reader, bytes_of(&sent), read.data, &read.size));
    assert_same(read, payload);
}

static void check_transport_message(const cJSON *message, const CipherKey *sending, const CipherKey *receiving,
                                    uint64_t counter) {
    const Blob payload = field_of(message, "payload");
    Blob sent = {.size = payload.size + CIPHER_TAG_SIZE};
    Blob read = {.size = payload.size};
    cipher_encrypt(sending, counter, (Bytes){0}, bytes_of(&payload), sent.data);
    assert_same(sent, field_of(message, "ciphertext"));
    assert_true(cipher_decrypt(receiving, counter, (Bytes){0}, bytes_of(&sent), read.data));
    assert_same(read, payload);
}

static void check_vector(const cJSON *vector) {
    const cJSON *messages = cJSON_GetObjectItem(vector, "messages");
    assert_true(cJSON_GetArraySize(messages) > 3);
    Noise sides[] = {start(vector, NOISE_INITIATOR), start(vector, NOISE_RESPONDER)};
    for (int i = 0; i < 3; i++) {
        check_handshake_message(cJSON_GetArrayItem(messages, i), &sides[i % 2], &sides[1 - i % 2]);
    }
    const Blob hash = field_of(vector, "handshake_hash");
    CipherKey sending[2];
    CipherKey receiving[2];
    for (size_t side = 0; side < 2; side++) {
        assert_memory_equal(sides[side].hash, hash.data, NOISE_HASH_SIZE);
        noise_split(&sides[side], &sending[side], &receiving[side]);
    }
    uint64_t counters[2] = {0};
    for (int i = 3; i < cJSON_GetArraySize(messages); i++) {
        check_transport_message(cJSON_GetArrayItem(messages, i), &sending[i % 2], &receiving[1 - i % 2],
                                counters[i % 2]++);
    }
}

static void check_vectors(const char *json) {
    cJSON *root = cJSON_Parse(json);
    const cJSON *vectors = cJSON_GetObjectItem(root, "vectors");
    assert_true(cJSON_GetArraySize(vectors) > 0);
    for (int i = 0; i < cJSON_GetArraySize(vectors); i++) {
        check_vector(cJSON_GetArrayItem(vectors, i));
    }
    cJSON_Delete(root);
}

TEST(we_shake_hands_with_dissononce_in_either_role) {
#ifdef __APPLE__
    skip(); /* Homebrew does not have it */
#endif
    /* Debian's package is for the system's Python, whichever comes first in PATH. */
    Process *python = START(*state, "/usr/bin/python3", SOURCE_DIR "/tests/unit/common/net/dissononce_vectors.py");
    if (process_wait(python) != 0) {
        test_fail(__FILE__, __LINE__, "%s", process_stderr(python));
    }
    check_vectors(process_stdout(python));
}

TEST(we_reproduce_the_published_vectors) {
    const char *folder = getenv("FLAPRACE_VECTORS");
    if (folder == NULL) {
        skip();
    }
    Path path;
    Error error;
    size_t size = 0;
    REQUIRE(path_join(&path, folder, "noise_xx.json", &error));
    char *text = file_read(path.text, 1U << 20U, &size, &error);
    if (text == NULL) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    check_vectors(text);
    free(text);
}

RUN_TESTS(BENCH_CASE(we_shake_hands_with_dissononce_in_either_role), CASE(we_reproduce_the_published_vectors))
