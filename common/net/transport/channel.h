/* The two ways a message can travel. They are separate ENet channels, so a lost reliable message holds up no other. */
#pragma once

typedef enum {
    CHANNEL_RELIABLE = 0, /* resent until it arrives, and in order */
    CHANNEL_LOSSY = 1,    /* sent once, in any order */
    CHANNEL_COUNT,
} Channel;

enum {
    LINK_MAX_PAYLOAD = 1172, /* the most that ENet sends in a datagram of DATAGRAM_MAX_SIZE without fragmenting */
    SEAL_OVERHEAD = 20,
    SEALED_MAX_PAYLOAD = LINK_MAX_PAYLOAD - SEAL_OVERHEAD,
};
