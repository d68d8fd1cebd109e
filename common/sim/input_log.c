#include "common/sim/input_log.h"

static uint32_t shift_of(Tick tick) {
    return (uint32_t)tick % 2 * 4;
}

Press input_log_get(const InputLog *log, Tick tick) {
    return tick >= 0 && tick < MAX_RUN_TICKS ? (Press)((uint32_t)log->pairs[tick / 2] >> shift_of(tick) & 0xFU)
                                             : PRESS_NONE;
}

void input_log_set(InputLog *log, Tick tick, Press press) {
    if (tick >= 0 && tick < MAX_RUN_TICKS) {
        uint8_t *pair = &log->pairs[tick / 2];
        *pair = (uint8_t)((*pair & ~(0xFU << shift_of(tick))) | (uint32_t)press << shift_of(tick));
    }
}

Tick input_log_next(const InputLog *log, Tick from, Tick end) {
    for (Tick tick = max_i32(from, 0); tick < min_i32(end, MAX_RUN_TICKS); tick++) {
        if (input_log_get(log, tick) != PRESS_NONE) {
            return tick;
        }
    }
    return end;
}
