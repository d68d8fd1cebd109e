#include "common/net/crypto/seal.h"

#include "common/sim/random.h"
#include "tests/support/test.h"

static const uint8_t PLAIN[] = {'f', 'l', 'a', 'p'};
static const Seal CLIENT = {.sending = {{1}}, .receiving = {{2}}};
static const Seal SERVER = {.sending = {{2}}, .receiving = {{1}}};

typedef struct {
    uint8_t data[sizeof PLAIN + SEAL_OVERHEAD];
} Sealed;

static Sealed numbered(Channel channel, uint32_t counter) {
    Seal client = CLIENT;
    client.sent[channel] = counter;
    Sealed sealed;
    assert_true(seal_close(&client, channel, (Bytes){PLAIN, sizeof PLAIN}, sealed.data));
    return sealed;
}

static SealStatus deliver(Seal *seal, Channel channel, Sealed sealed) {
    uint8_t plain[sizeof PLAIN];
    const SealStatus status = seal_open(seal, channel, (Bytes){sealed.data, sizeof sealed.data}, plain);
    if (status == SEAL_OPENED) {
        assert_memory_equal(plain, PLAIN, sizeof PLAIN);
    }
    return status;
}

static SealStatus deliver_lossy(Seal *seal, uint32_t counter) {
    return deliver(seal, CHANNEL_LOSSY, numbered(CHANNEL_LOSSY, counter));
}

TEST(a_forgery_is_refused_and_does_not_move_the_window) {
    Seal server = SERVER;
    const Sealed sealed = numbered(CHANNEL_LOSSY, 0);
    for (size_t bit = 0; bit < sizeof sealed.data * 8; bit++) {
        Sealed altered = sealed;
        altered.data[bit / 8] ^= (uint8_t)(1U << (bit % 8));
        assert_int_equal(deliver(&server, CHANNEL_LOSSY, altered), SEAL_FORGED);
        uint8_t plain[sizeof PLAIN];
        assert_int_equal(seal_open(&server, CHANNEL_LOSSY, (Bytes){sealed.data, bit / 8}, plain), SEAL_FORGED);
    }
    assert_int_equal(deliver(&server, CHANNEL_LOSSY, sealed), SEAL_OPENED);
}

TEST(a_message_opens_neither_on_the_other_channel_nor_for_its_sender) {
    Seal client = CLIENT;
    Seal server = SERVER;
    assert_int_equal(deliver(&server, CHANNEL_RELIABLE, numbered(CHANNEL_LOSSY, 0)), SEAL_FORGED);
    assert_int_equal(deliver_lossy(&client, 0), SEAL_FORGED);
}

TEST(in_any_order_a_message_opens_once_and_only_within_the_window) {
    Seal server = SERVER;
    Random random = {1};
    bool seen[4000] = {false};
    int32_t newest = -1;
    while (newest < 3900) {
        const bool leap = random_between(&random, 0, 99) == 0;
        const int32_t step = leap ? random_between(&random, 62, 66) : random_between(&random, -70, 4);
        const int32_t counter = newest + step < 0 ? 0 : newest + step;
        const bool fresh = !seen[counter] && newest - counter < REPLAY_WINDOW;
        assert_int_equal(deliver_lossy(&server, (uint32_t)counter), fresh ? SEAL_OPENED : SEAL_REPLAYED);
        seen[counter] = true;
        newest = counter > newest ? counter : newest;
    }
}

TEST(a_late_reliable_message_outlives_any_number_of_lossy_ones) {
    Seal server = SERVER;
    assert_int_equal(deliver_lossy(&server, 100000), SEAL_OPENED);
    assert_int_equal(deliver(&server, CHANNEL_RELIABLE, numbered(CHANNEL_RELIABLE, 0)), SEAL_OPENED);
}

TEST(no_reliable_message_opens_past_one_that_is_missing) {
    Seal server = SERVER;
    assert_int_equal(deliver(&server, CHANNEL_RELIABLE, numbered(CHANNEL_RELIABLE, 0)), SEAL_OPENED);
    assert_int_equal(deliver(&server, CHANNEL_RELIABLE, numbered(CHANNEL_RELIABLE, 2)), SEAL_GAP);
    assert_int_equal(deliver(&server, CHANNEL_RELIABLE, numbered(CHANNEL_RELIABLE, 3)), SEAL_GAP);
}

TEST(the_counter_runs_out_rather_than_wrap) {
    Seal client = CLIENT;
    client.sent[CHANNEL_LOSSY] = UINT32_MAX - 1;
    Sealed sealed;
    assert_true(seal_close(&client, CHANNEL_LOSSY, (Bytes){PLAIN, sizeof PLAIN}, sealed.data));
    assert_false(seal_close(&client, CHANNEL_LOSSY, (Bytes){PLAIN, sizeof PLAIN}, sealed.data));
}

TEST(loss_is_the_share_of_the_window_that_has_not_come) {
    Seal server = SERVER;
    assert_between(seal_loss(&server), 0, 0);
    for (uint32_t counter = 0; counter < 200; counter++) {
        if (counter % 4 != 0) {
            deliver_lossy(&server, counter);
        }
    }
    assert_between(seal_loss(&server), 0.25, 0.25);
}

RUN_TESTS(CASE(a_forgery_is_refused_and_does_not_move_the_window),
          CASE(a_message_opens_neither_on_the_other_channel_nor_for_its_sender),
          CASE(in_any_order_a_message_opens_once_and_only_within_the_window),
          CASE(a_late_reliable_message_outlives_any_number_of_lossy_ones), CASE(the_counter_runs_out_rather_than_wrap),
          CASE(no_reliable_message_opens_past_one_that_is_missing),
          CASE(loss_is_the_share_of_the_window_that_has_not_come))
