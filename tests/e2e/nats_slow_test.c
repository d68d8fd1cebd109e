/* flaprace-server against a real nats-server on loopback: passwords, credentials, TLS, and refusals. */
#include <signal.h>
#include <sodium.h>
#include <string.h>

#include "common/base/bytes.h"
#include "tests/e2e/players.h"

typedef struct {
    char text[2048];
} Text;

static Text format(const char *pattern, ...) PRINTF_LIKE(1, 2);
static Text format(const char *pattern, ...) {
    Text out;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(out.text, sizeof out.text, pattern, arguments);
    va_end(arguments);
    return out;
}

typedef struct {
    Process *process;
    char port[8];
} RunningBroker;

/* Port "-1" takes a free one. */
static RunningBroker start_broker(Bench *bench, const char *port, Text config) {
    const Path file = write_text_file(bench, "nats.conf", config.text);
    RunningBroker broker = {.process = START(bench, "nats-server", "-a", "127.0.0.1", "-p", port, "-c", file.text)};
    const char *digits = process_await_stderr(broker.process, "client connections on 127.0.0.1:");
    text_format(broker.port, sizeof broker.port, "%.*s", (int)strspn(digits, "0123456789"), digits);
    return broker;
}

/* `more` is lines of its settings file. */
static Process *start_member(Bench *bench, const char *name, const char *role, Text url, Text more) {
    const Path key = bench_path(bench, "fleet.key");
    if (!file_exists(key.text)) {
        expect_exit(START(bench, server_program(), "make-key", key.text), 0);
    }
    const Path config = write_text_file(
        bench, format("%s.ini", name).text,
        format("nats = %s\nbind = 127.0.0.1\nport = 0\nhttp = off\nplay-http = off\n%s", url.text, more.text).text);
    return START(bench, server_program(), "--role", role, "--config", config.text, "--key-file", key.text, "--data-dir",
                 bench_path(bench, name).text);
}

static void expect_fleet(Bench *bench, Text url, Text more) {
    Process *service = start_member(bench, "records", "records", url, more);
    Process *node = start_member(bench, "node", "game", url, more);
    process_await_stderr(node, "the records service answers");
    assert_null(strstr(process_stderr(node), "sesame"));
    expect_clean_stop(node);
    expect_clean_stop(service);
}

static void expect_no_connection(Bench *bench, Text url, Text more, const char *reason) {
    Process *node = start_member(bench, "node", "game", url, more);
    assert_contains(process_await_stderr(node, "Cannot connect to NATS"), reason);
    process_signal(node, SIGTERM);
    expect_exit(node, 0);
    assert_null(strstr(process_stderr(node), "sesame"));
}

static const Text NOTHING = {""};

TEST(a_password_or_a_token_may_be_in_the_address_and_is_never_logged) {
    Bench *bench = *state;
    RunningBroker broker = start_broker(bench, "-1", format("authorization { user: ada, password: \"sesame+/=\" }"));
    expect_fleet(bench, format("ada:sesame+/=@127.0.0.1:%s", broker.port), NOTHING);
    expect_no_connection(bench, format("ada:sesame@127.0.0.1:%s", broker.port), NOTHING, "refuses the credentials");
    broker = start_broker(bench, "-1", format("authorization { token: sesame }"));
    expect_fleet(bench, format("nats://sesame@127.0.0.1:%s", broker.port), NOTHING);
    expect_no_connection(bench, format("tls://sesame@127.0.0.1:%s", broker.port), NOTHING, "does not offer TLS");
}

/* It signs itself, and so is its own authority. */
static void make_certificate(Bench *bench, const char *name) {
    expect_exit(START(bench, "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                      "-nodes", "-subj", format("/CN=%s", name).text, "-addext", "subjectAltName=DNS:localhost",
                      "-keyout", bench_path(bench, format("%s.key", name).text).text, "-out",
                      bench_path(bench, format("%s.pem", name).text).text),
                0);
}

TEST(tls_checks_both_certificates_and_the_brokers_name) {
    Bench *bench = *state;
    make_certificate(bench, "broker");
    make_certificate(bench, "member");
    const Path folder = bench_path(bench, ".");
    const char *in = folder.text;
    const RunningBroker broker = start_broker(
        bench, "-1",
        format("tls { cert_file: '%s/broker.pem', key_file: '%s/broker.key', ca_file: '%s/member.pem', verify: true }",
               in, in, in));
    const Text url = format("tls://localhost:%s", broker.port);
    const Text own = format("nats-cert = %s/member.pem\nnats-key = %s/member.key\n", in, in);
    const Text trust = format("nats-ca = %s/broker.pem\n", in);
    expect_fleet(bench, url, format("%s%s", own.text, trust.text));
    expect_no_connection(bench, url, own, "TLS failed");
    expect_no_connection(bench, url, trust, "--nats-cert");
    expect_no_connection(bench, format("127.0.0.1:%s", broker.port), format("%s%s", own.text, trust.text),
                         "TLS failed");
    Process *node = start_member(bench, "node", "game", url, format("nats-ca = %s/missing.pem", in));
    expect_error(node, 1, "--nats-ca: Cannot read");
}

/* NATS writes a key as base 32 of a prefix, the key, and a CRC-16 of both. */
static Text format_nkey(Bytes prefix, const uint8_t key[32]) {
    uint8_t bytes[37] = {0};
    memcpy(bytes, prefix.data, prefix.size);
    memcpy(bytes + prefix.size, key, 32);
    const size_t size = prefix.size + 32;
    uint32_t crc = 0;
    for (size_t bit = 0; bit < size * 8; bit++) {
        crc ^= bit % 8 == 0 ? (uint32_t)bytes[bit / 8] << 8U : 0;
        crc = crc << 1U ^ ((crc & 0x8000U) != 0 ? 0x1021U : 0);
    }
    bytes[size] = (uint8_t)crc;
    bytes[size + 1] = (uint8_t)(crc >> 8U);
    Text out = {""};
    for (size_t bit = 0; bit < (size + 2) * 8; bit += 5) {
        out.text[bit / 5] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[bytes_get(bytes + bit / 8, 2) >> (11 - bit % 8) & 31U];
    }
    return out;
}

typedef struct {
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    Text public_key;
    Text seed;
} Nkey;

/* `letter` is O for an operator, A for an account and U for a user. */
static Nkey make_nkey(char letter) {
    const uint8_t kind = (uint8_t)((letter - 'A') * 8);
    const uint8_t seed[crypto_sign_SEEDBYTES] = {kind};
    const uint8_t seed_prefix[] = {(uint8_t)(('S' - 'A') * 8 + kind / 32), (uint8_t)(kind * 8)};
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    Nkey key;
    crypto_sign_seed_keypair(public_key, key.secret, seed);
    key.public_key = format_nkey((Bytes){&kind, 1}, public_key);
    key.seed = format_nkey((Bytes){seed_prefix, 2}, seed);
    return key;
}

static Text base64(const void *data, size_t size) {
    Text out;
    sodium_bin2base64(out.text, sizeof out.text, data, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return out;
}

static Text make_jwt(const Nkey *issuer, const Nkey *subject, const char *type, const char *limits) {
    static const char HEADER[] = "{\"typ\":\"JWT\",\"alg\":\"ed25519-nkey\"}";
    const Text claims = format("{\"iss\":\"%s\",\"sub\":\"%s\",\"nats\":{%s\"type\":\"%s\",\"version\":2}}",
                               issuer->public_key.text, subject->public_key.text, limits, type);
    const Text content =
        format("%s.%s", base64(HEADER, strlen(HEADER)).text, base64(claims.text, strlen(claims.text)).text);
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)content.text, strlen(content.text), issuer->secret);
    return format("%s.%s", content.text, base64(signature, sizeof signature).text);
}

TEST(a_creds_file_admits_its_user_with_either_kind_of_line_ending) {
    Bench *bench = *state;
    REQUIRE(sodium_init() >= 0);
    const Nkey owner = make_nkey('O');
    const Nkey account = make_nkey('A');
    const Nkey user = make_nkey('U');
    const RunningBroker broker = start_broker(
        bench, "-1",
        format("operator: \"%s\"\nresolver: MEMORY\nresolver_preload: { %s: \"%s\" }\n",
               make_jwt(&owner, &owner, "operator", "").text, account.public_key.text,
               make_jwt(&owner, &account, "account", "\"limits\":{\"subs\":-1,\"data\":-1,\"payload\":-1,\"conn\":-1},")
                   .text));
    const Text url = format("127.0.0.1:%s", broker.port);
    const Text jwt = make_jwt(&account, &user, "user", "\"subs\":-1,\"data\":-1,\"payload\":-1,");
    const Text setting = format("nats-credentials = %s", bench_path(bench, "user.creds").text);
    for (size_t i = 0; i < 2; i++) {
        const char *end = i == 0 ? "\n" : "\r\n";
        write_text_file(bench, "user.creds",
                        format("-----BEGIN NATS USER JWT-----%s%s%s------END NATS USER JWT------%s-----BEGIN USER NKEY "
                               "SEED-----%s%s%s------END USER NKEY SEED------%s",
                               end, jwt.text, end, end, end, user.seed.text, end, end)
                            .text);
        expect_fleet(bench, url, setting);
    }
    expect_no_connection(bench, url, NOTHING, "refuses the credentials");
    write_text_file(bench, "user.creds", jwt.text);
    Process *node = start_member(bench, "node", "game", url, setting);
    expect_error(node, 1, "is not a .creds file");
}

TEST(members_wait_for_a_broker_and_a_run_is_saved_through_it_and_duplicates_exit) {
    Bench *bench = *state;
    RunningBroker broker = start_broker(bench, "-1", format("debug: false"));
    process_signal(broker.process, SIGKILL);
    process_wait(broker.process);
    const Text url = format("127.0.0.1:%s", broker.port);
    Process *service = start_member(bench, "records", "records", url, NOTHING);
    Process *node = start_member(bench, "node", "game", url, format("node-name = a\nquick-birds = 0"));
    process_await_stderr(node, "Cannot connect to NATS");
    start_broker(bench, broker.port, format("debug: false"));
    process_await_stderr(node, "the records service answers");

    Process *second = start_member(bench, "second", "records", url, NOTHING);
    Process *namesake = start_member(bench, "namesake", "game", url, format("node-name = a"));
    const Copy server = await_logged(node, "listening on ");
    expect_exit(START_PLAYER(bench, server.text, "pip", "--quick", "--mode", "survival", "--races", "1"), 0);
    expect_error(second, 1, "a records service already");
    expect_error(namesake, 1, "a node called a already");
    expect_clean_stop(node);
    expect_clean_stop(service);
    assert_false(file_exists(bench_path(bench, "node/flaprace.db").text));
    Process *verify = START(bench, server_program(), "verify", "--data-dir", bench_path(bench, "records").text);
    expect_exit(verify, 0);
    assert_contains(process_stdout(verify), "Runs flown again: 1.");
}

TEST(make_key_replaces_no_file_and_a_node_makes_no_key) {
    Bench *bench = *state;
    const Path file = write_text_file(bench, "mine", "mine");
    Process *process = START(bench, server_program(), "make-key", file.text);
    expect_error(process, 1, "is there already");
    const RunningBroker broker = start_broker(bench, "-1", format("debug: false"));
    process = START(bench, server_program(), "--role", "game", "--nats", format("127.0.0.1:%s", broker.port).text,
                    "--data-dir", bench_path(bench, "node").text);
    expect_error(process, 1, "give it with --key-file");
    assert_false(file_exists(bench_path(bench, "node/server.key").text));
}

RUN_TESTS(BENCH_CASE(a_password_or_a_token_may_be_in_the_address_and_is_never_logged),
          BENCH_CASE(tls_checks_both_certificates_and_the_brokers_name),
          BENCH_CASE(a_creds_file_admits_its_user_with_either_kind_of_line_ending),
          BENCH_CASE(members_wait_for_a_broker_and_a_run_is_saved_through_it_and_duplicates_exit),
          BENCH_CASE(make_key_replaces_no_file_and_a_node_makes_no_key))
