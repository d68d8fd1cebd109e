#include "client/scenes/invitation.h"

static bool is_this_computer(const Endpoint *server) {
    uint32_t ip = 0;
    return ip_parse(server->host, &ip) ? ip_is_loopback(ip) || ip == IP_ANY : text_same(server->host, "localhost");
}

Invitation invitation_make(const Endpoint *server, RoomCode code, bool hosted) {
    const bool local = is_this_computer(server);
    const char *reach = hosted ? "It works for friends on your network." : "Send it to your friends.";
    return (Invitation){invite_format(server, code), local ? "It works on this computer only." : reach, local};
}
