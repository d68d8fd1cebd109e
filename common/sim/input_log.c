#include "common/sim/input_log.h"

static uint32_t mask_of(Tick tick) {
    return 1U << ((uint32_t)tick % 8);
}

bool input_log_get(const InputLog *log, Tick tick) {
    return tick >= 0 && tick < MAX_RUN_TICKS && (log->bits[tick / 8] & mask_of(tick)) != 0;
}

void input_log_set(InputLog *log, Tick tick, bool flap) {
    if (tick >= 0 && tick < MAX_RUN_TICKS) {
        uint8_t *byte = &log->bits[tick / 8];
        *byte = (uint8_t)(flap ? *byte | mask_of(tick) : *byte & ~mask_of(tick));
    }
}

Tick input_log_next(const InputLog *log, Tick from, Tick end) {
    for (Tick tick = max_i32(from, 0); tick < min_i32(end, MAX_RUN_TICKS); tick++) {
        if (input_log_get(log, tick)) {
            return tick;
        }
    }
    return end;
}
