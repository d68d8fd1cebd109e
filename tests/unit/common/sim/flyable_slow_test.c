/* The search of search.h, through every pair of Wild's set pieces at every phase. */
#include "tests/unit/common/sim/search.h"

TEST(every_pair_of_set_pieces_can_be_flown_at_every_phase) {
    for (PieceId first = PIECE_NONE + 1; first < PIECE_COUNT; first++) {
        for (PieceId second = PIECE_NONE + 1; second < PIECE_COUNT; second++) {
            for (Tick phase = 0; phase < PIPE_PERIOD; phase++) {
                assert_pieces_can_be_flown(first, second, phase);
            }
        }
    }
}

RUN_TESTS(CASE(every_pair_of_set_pieces_can_be_flown_at_every_phase))
