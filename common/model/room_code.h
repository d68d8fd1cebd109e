/* The codes of private rooms. */
#pragma once

#include "common/model/room.h"

/* No two of these look alike. */
#define ROOM_CODE_ALPHABET "ACDEFGHJKMNPRTVWXY23479"

RoomCode room_code_from_number(uint64_t number);

/* Different for every code, and the same in any letter case. */
uint64_t room_code_key(RoomCode code);
