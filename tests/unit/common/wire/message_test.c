/* Properties of every type that the decoder knows, so a new one is held to them without being listed here. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"
#include "tests/unit/common/wire/examples.h"

static bool is_known(uint32_t type) {
    Message message = {.type = MESSAGE_TYPE_LIMIT};
    message_decode(&(uint8_t){(uint8_t)type}, 1, &message);
    return message.type != MESSAGE_TYPE_LIMIT;
}

/* From a block of exactly that size, so that a sanitizer sees any read past it. */
static bool decode(const uint8_t *data, size_t size, Message *message) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    REQUIRE(copy != NULL);
    memcpy(copy, data, size);
    memset(message, 0, sizeof *message);
    const bool whole = message_decode(copy, size, message);
    free(copy);
    return whole;
}

static void assert_reads_as(const Packet *packet, const Message *expected) {
    Message read;
    if (!decode(packet->data, packet->size, &read) ||
        memcmp((const uint8_t *)&read, (const uint8_t *)expected, sizeof read) != 0) {
        test_fail(__FILE__, __LINE__, "a message of type %d did not come back as it was sent", (int)expected->type);
    }
}

static Packet encode(const Message *message) {
    Message scratch;
    memcpy(&scratch, message, sizeof scratch);
    Packet packet = {0};
    if (!message_encode(&scratch, &packet)) {
        test_fail(__FILE__, __LINE__, "a message of type %d could not be encoded", (int)message->type);
    }
    return packet;
}

/* The first example of each type is its largest. */
static void for_examples(uint32_t count, void (*check)(const Message *message, Packet packet, Random *random)) {
    for (uint32_t type = 0; type <= UINT8_MAX; type++) {
        for (uint32_t i = 0; i < count && is_known(type); i++) {
            Dice dice = {.random = random_for(type, i), .largest = i == 0};
            Message message;
            if (!example_message(&dice, (MessageType)type, &message)) {
                test_fail(__FILE__, __LINE__, "type %u needs a generator in examples.c", type);
            }
            check(&message, encode(&message), &dice.random);
        }
    }
}

static void check_round_trip(const Message *message, Packet packet, Random *random) {
    assert_reads_as(&packet, message);
    packet.size = (size_t)random_between(random, (int32_t)packet.size, MESSAGE_MAX_SIZE);
    const size_t used = encode(message).size;
    memset(packet.data + used, (uint8_t)random_next(random), packet.size - used);
    assert_reads_as(&packet, message);
}

TEST(every_type_comes_back_as_it_was_sent_whatever_follows_it) {
    for_examples(300, check_round_trip);
}

static void check_size(const Message *message, Packet packet, Random *random) {
    (void)random;
    print_message("type %2d: %4zu bytes\n", (int)message->type, packet.size);
    assert_in_range(packet.size, 1, MESSAGE_MAX_SIZE);
}

TEST(the_largest_of_every_type_fits_one_datagram) {
    for_examples(1, check_size);
}

static void check_truncations(const Message *message, Packet packet, Random *random) {
    (void)message;
    (void)random;
    Message read;
    while (packet.size-- > 0) {
        assert_false(decode(packet.data, packet.size, &read));
    }
}

TEST(every_truncation_is_malformed) {
    for_examples(8, check_truncations);
}

/* The encoder checks every range, so what it takes back is within them. */
static void assert_refused_or_sound(const Packet *packet) {
    Message read;
    if (decode(packet->data, packet->size, &read)) {
        const Packet again = encode(&read);
        assert_reads_as(&again, &read);
    }
}

static void check_damage(const Message *message, Packet packet, Random *random) {
    (void)message;
    packet.data[random_next(random) % packet.size] ^= (uint8_t)random_next(random);
    assert_refused_or_sound(&packet);
    packet.size = (size_t)random_between(random, 1, MESSAGE_MAX_SIZE);
    for (size_t i = 1; i < packet.size; i++) {
        packet.data[i] = (uint8_t)random_next(random);
    }
    assert_refused_or_sound(&packet);
}

TEST(damaged_or_random_bytes_are_refused_or_give_fields_in_range) {
    for_examples(300, check_damage);
}

TEST(a_generator_exists_for_no_type_that_the_decoder_lacks) {
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        Message message;
        assert_int_equal(example_message(&(Dice){0}, (MessageType)type, &message), is_known(type));
    }
}

static InputMessage flight(uint32_t count, const TimedPress *presses) {
    InputMessage input = {.has_race = true, .has_flight = true, .through = 5, .count = count};
    memcpy(input.presses, presses, count * sizeof *presses);
    return input;
}

TEST(a_field_out_of_range_is_not_sent) {
    Message messages[] = {
        {MESSAGE_LOG_REQUEST, .log_request = {.count = 1, .birds = {{.seat = MAX_SEATS}}}},
        {MESSAGE_LOG_REQUEST, .log_request = {.count = 1, .birds = {{.from = -1}}}},
        {MESSAGE_SETTINGS, .settings = {.mode = MODE_COUNT}},
        {MESSAGE_INPUT, .input = flight(1, (TimedPress[]){{5, PRESS_FLAP}})},
        {MESSAGE_INPUT, .input = flight(2, (TimedPress[]){{3, PRESS_FLAP}, {3, PRESS_FLAP}})},
        {MESSAGE_INPUT, .input = flight(1, (TimedPress[]){{3, PRESS_NONE}})},
        {MESSAGE_INPUT, .input = flight(1, (TimedPress[]){{3, PRESS_COUNT}})},
        {MESSAGE_RESULTS, .results = {.total = 5, .first = 4, .count = 2}},
        {MESSAGE_LOG, .log = {.tick = 5, .count = 1, .spans = {{.through = 6}}}},
        {MESSAGE_LOG, .log = {.tick = 5, .count = 1, .spans = {{.from = 4, .through = 3}}}},
    };
    for (size_t i = 0; i < sizeof messages / sizeof messages[0]; i++) {
        Packet packet;
        assert_false(message_encode(&messages[i], &packet));
    }
}

/* As the server does it, with the largest player's part there is. Returns the spans that went. */
static uint32_t send_snapshot(const SpanList *list) {
    Message message;
    example_message(&(Dice){.largest = true}, MESSAGE_SNAPSHOT, &message);
    Snapshot *snapshot = &message.snapshot;
    SpanList *sent = &snapshot->room.input;
    memcpy(sent, list, sizeof *list);
    Packet shared;
    Packet packet;
    snapshot_encode_room(&snapshot->room, &shared);
    snapshot_encode_own(&shared, list->tick, &snapshot->own, &packet);
    REQUIRE(sent->count > 0);
    const uint32_t presses = sent->spans[sent->count - 1].first + sent->spans[sent->count - 1].count;
    assert_memory_equal(sent->spans, list->spans, sent->count * sizeof(InputSpan));
    memset(sent->spans + sent->count, 0, (MAX_BIRDS - sent->count) * sizeof(InputSpan));
    memset(sent->presses + presses, 0, (MAX_MESSAGE_PRESSES - presses) * sizeof(TimedPress));
    assert_reads_as(&packet, &message);
    return sent->count;
}

TEST(two_hundred_flying_birds_fit_one_snapshot_even_at_the_end_of_the_usual_grace) {
    SpanList list = {.tick = MAX_RUN_TICKS, .count = MAX_BIRDS};
    const Tick through = list.tick - 2 * TICKS_PER_SECOND;
    for (uint32_t i = 0; i < MAX_BIRDS; i++) {
        list.spans[i] = (InputSpan){
            .seat = i * MAX_SEATS / MAX_BIRDS, .from = through - 30, .through = through, .first = i, .count = 1};
        list.presses[i] = (TimedPress){(uint16_t)(through - 10), PRESS_FLAP};
    }
    assert_int_equal(send_snapshot(&list), MAX_BIRDS);
}

TEST(a_snapshot_of_any_two_hundred_birds_is_one_datagram_with_as_many_as_fit) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        SpanList list = {0};
        example_spans(&(Dice){.random = {seed}, .largest = seed == 0}, MAX_BIRDS, &list);
        assert_in_range(send_snapshot(&list), 12, MAX_BIRDS);
    }
}

RUN_TESTS(CASE(every_type_comes_back_as_it_was_sent_whatever_follows_it),
          CASE(the_largest_of_every_type_fits_one_datagram), CASE(every_truncation_is_malformed),
          CASE(damaged_or_random_bytes_are_refused_or_give_fields_in_range),
          CASE(a_generator_exists_for_no_type_that_the_decoder_lacks), CASE(a_field_out_of_range_is_not_sent),
          CASE(two_hundred_flying_birds_fit_one_snapshot_even_at_the_end_of_the_usual_grace),
          CASE(a_snapshot_of_any_two_hundred_birds_is_one_datagram_with_as_many_as_fit))
