#include "common/sim/record.h"

#include <string.h>

enum {
    MAX_SCORE = 999999,
};

Record record_of(int32_t score, int32_t hundredths) {
    return hundredths > 0 ? INSTANT_FINISH - hundredths : min_i32(score, MAX_SCORE);
}

int32_t record_hundredths(Record record) {
    return record > MAX_SCORE ? INSTANT_FINISH - record : 0;
}

/* Returns the end of what it wrote. */
static char *write_number(char *out, int32_t number, size_t min_digits) {
    size_t digits = 1;
    for (int32_t rest = number / 10; rest > 0; rest /= 10) {
        digits++;
    }
    digits = digits < min_digits ? min_digits : digits;
    for (size_t i = digits; i > 0; i--, number /= 10) {
        out[i - 1] = (char)('0' + number % 10);
    }
    return out + digits;
}

RecordText record_format(Record record) {
    RecordText out = {""};
    const int32_t hundredths = record_hundredths(record);
    if (hundredths <= 0) {
        write_number(out.text, max_i32(record, 0), 1);
        return out;
    }
    char *end = write_number(out.text, hundredths / 100, 1);
    *end++ = '.';
    end = write_number(end, hundredths % 100, 2);
    memcpy(end, " s", sizeof " s");
    return out;
}
