#include "common/net/transport/packet_filter.h"

#include <enet/enet.h>

#include "common/base/bytes.h"
#include "common/net/transport/channel.h"

/* The size of the command at the start of `data` with its payload, or 0 if it is not one to let through. */
static size_t command_size(const uint8_t *data, size_t available) {
    static const size_t SIZES[ENET_PROTOCOL_COMMAND_MASK + 1] = {
        [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
        [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
        [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
        [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
        [ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable),
        [ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE] = sizeof(ENetProtocolSendUnreliable),
        [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced),
        [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
        [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
    };
    const uint32_t command = data[0] & (uint32_t)ENET_PROTOCOL_COMMAND_MASK;
    const size_t size = SIZES[command];
    if (size > available) {
        return 0;
    }
    if (command != ENET_PROTOCOL_COMMAND_SEND_RELIABLE && command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE &&
        command != ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) {
        return size;
    }
    /* ENet bounds the bytes that wait in its queues but not the packets, so tiny ones are kept out. */
    const size_t payload = (size_t)bytes_get(data + size - 2, 2);
    return payload >= SEAL_OVERHEAD && payload <= LINK_MAX_PAYLOAD && payload <= available - size ? size + payload : 0;
}

static PacketCheck inspect_connect(const uint8_t *data, size_t size) {
    if (size != sizeof(ENetProtocolConnect) ||
        (data[0] & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        bytes_get(data + offsetof(ENetProtocolConnect, channelCount), 4) != CHANNEL_COUNT) {
        return (PacketCheck){.kind = PACKET_JUNK};
    }
    return (PacketCheck){.kind = PACKET_CONNECT,
                         .cookie = (uint32_t)bytes_get(data + offsetof(ENetProtocolConnect, data), 4),
                         .attempt = (uint32_t)bytes_get(data + offsetof(ENetProtocolConnect, connectID), 4)};
}

PacketCheck packet_filter_inspect(const Datagram *datagram) {
    const PacketCheck junk = {.kind = PACKET_JUNK};
    if (datagram->size <= sizeof(ENetProtocolHeader)) {
        return junk;
    }
    const uint32_t header = (uint32_t)bytes_get(datagram->data, 2);
    if ((header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return junk;
    }
    size_t at = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? sizeof(ENetProtocolHeader) : 2;
    if ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return inspect_connect(datagram->data + at, datagram->size - at);
    }
    for (size_t commands = 0; at < datagram->size; commands++) {
        const size_t size = command_size(datagram->data + at, datagram->size - at);
        if (size == 0 || commands == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return junk;
        }
        at += size;
    }
    return (PacketCheck){.kind = PACKET_TRAFFIC};
}
