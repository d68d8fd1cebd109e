/* This machine's own places on its networks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The address by which others on its network reach this machine. False if it is on none. */
bool ip_of_this_machine(uint32_t *ip);
