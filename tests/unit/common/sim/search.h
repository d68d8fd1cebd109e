/* A search over inputs. It steps the real simulation, so a flight that it finds is a proof. It merges near states, so
 * finding none is only strong evidence. */
#pragma once

#include "tests/unit/common/sim/fixtures.h"

enum {
    TOP_SPEED_PERCENT = 100 * (PACE_STEPS + SPRINT_FULL_BOOST) / PACE_STEPS,
};

/* Whether that many pipes can be passed at six flaps a second or fewer. */
bool search_flies(const Course *course, int32_t pipes);

/* One piece straight after the other, at the hardest level and each way up: at Sprint's top speed, and at Survival's
 * narrowest. `second` may be PIECE_NONE. The pieces' lengths, and the plain pipes around them, vary with the phase. */
void assert_pieces_can_be_flown(PieceId first, PieceId second, Tick phase);
