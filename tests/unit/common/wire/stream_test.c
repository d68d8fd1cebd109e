#include "common/wire/stream.h"

#include <string.h>

#include "tests/support/test.h"

TEST(bits_are_laid_out_as_the_protocol_says) {
    /* 101, then 1 010 00111 in order 0, 1101 010000 in order 3, -1 and 1 as 010 011, and "A" as 1001 01000001. */
    static const uint8_t EXPECTED[] = {0xB4, 0x7D, 0x41, 0x39, 0x41};
    uint8_t data[sizeof EXPECTED];
    memset(data, 0xFF, sizeof data);
    Stream stream = stream_writer(data, sizeof data);
    stream_bits(&stream, 5, 3);
    stream_number(&stream, 0, 0, 9);
    stream_number(&stream, 1, 0, 9);
    stream_number(&stream, 6, 0, 9);
    stream_number(&stream, 5, 3, 9);
    stream_number(&stream, 8, 3, 9);
    stream_signed(&stream, -1, 0, 9);
    stream_signed(&stream, 1, 0, 9);
    stream_text(&stream, (char[]){"A"}, 2);
    assert_false(stream.failed);
    assert_memory_equal(data, EXPECTED, sizeof data);
}

TEST(a_number_at_every_edge_comes_back_and_one_past_its_limit_does_not) {
    for (uint32_t order = 0; order < 12; order++) {
        for (uint32_t i = 0; i < 32 * 3; i++) {
            const uint32_t value = (uint32_t)(UINT64_C(2) << (i / 3)) - (1U << order) + i % 3 - 1;
            uint8_t data[9];
            Stream writer = stream_writer(data, sizeof data);
            stream_number(&writer, value, order, UINT32_MAX);
            Stream reader = stream_reader(data, stream_size(&writer));
            assert_int_equal(stream_number(&reader, 0, order, value), value);
            assert_true(!reader.failed && reader.position == writer.position);
            reader = stream_reader(data, stream_size(&writer));
            assert_int_equal(stream_number(&reader, 0, order, value - 1), 0);
            assert_int_equal(reader.failed, value > 0);
        }
    }
}

TEST(a_run_of_zeros_is_no_number_and_a_failed_stream_yields_only_zeros) {
    static const uint8_t DATA[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
    Stream stream = stream_reader(DATA, sizeof DATA);
    assert_int_equal(stream_number(&stream, 0, 0, UINT32_MAX), 0);
    assert_true(stream.failed);
    stream.position = 72;
    assert_int_equal(stream_bits(&stream, 0, 8), 0);
}

TEST(text_that_is_too_long_or_holds_a_nul_is_refused) {
    static const uint8_t THREE_LETTERS[] = {0xB4, 0x14, 0x14, 0x10};
    static const uint8_t ONE_NUL[] = {0x90, 0x00};
    char text[4] = "";
    Stream streams[] = {stream_reader(THREE_LETTERS, 4), stream_reader(THREE_LETTERS, 4), stream_reader(ONE_NUL, 2)};
    stream_text(&streams[0], text, 4);
    assert_string_equal(text, "AAA");
    stream_text(&streams[1], text, 3);
    stream_text(&streams[2], text, 4);
    assert_true(!streams[0].failed && streams[1].failed && streams[2].failed);
}

RUN_TESTS(CASE(bits_are_laid_out_as_the_protocol_says),
          CASE(a_number_at_every_edge_comes_back_and_one_past_its_limit_does_not),
          CASE(a_run_of_zeros_is_no_number_and_a_failed_stream_yields_only_zeros),
          CASE(text_that_is_too_long_or_holds_a_nul_is_refused))
