/* Friendly names for players who have not chosen one. */
#pragma once

#include "common/model/name.h"

/* The same number always gives the same name. */
void nickname_make(uint64_t number, char name[NAME_CAPACITY]);
