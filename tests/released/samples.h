/* What each folder of samples holds: flaprace.db, with a private race of the same players in each mode and rule set
 * that has boards, and the first player's run in each as MODE-RULES.flap. */
#pragma once

enum {
    SAMPLE_PLAYERS = 3,
};
