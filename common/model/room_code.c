#include "common/model/room_code.h"

RoomCode room_code_from_number(uint64_t number) {
    const uint64_t base = sizeof ROOM_CODE_ALPHABET - 1;
    RoomCode code = {""};
    for (size_t i = 0; i < ROOM_CODE_LENGTH; i++, number /= base) {
        code.text[i] = ROOM_CODE_ALPHABET[number % base];
    }
    return code;
}

uint64_t room_code_key(RoomCode code) {
    uint64_t key = 0;
    for (size_t i = 0; i < ROOM_CODE_LENGTH && code.text[i] != '\0'; i++) {
        const char letter = code.text[i];
        key = key << 8U | (uint8_t)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    }
    return key;
}
