#include "client/hosting/api/invitation.h"

#define SEND_IT "Send it to your friends."
#define WAYS_OUT "For other homes: forward the port, use a mesh VPN, or host on a server."

static const struct {
    const char *summary;
    const char *explanation;
} FINDINGS[MAPPING_STATE_COUNT] = {
    [MAPPING_OFF] = {"The router has not been asked for a port.",
                     "You have told the game not to ask your router for a port, so it has opened none."},
    [MAPPING_ASKING] = {"Asking your router to open a port…",
                        "The game is asking your router to open a port, which takes a few seconds."},
    [MAPPING_OPEN] = {"Your router has opened a port.",
                      "Your router has opened a port to this game, and the game closes it when you quit."},
    [MAPPING_NO_ROUTER] = {"No router offered to open a port.",
                           "No router answered when the game asked for a port. Yours may have UPnP turned off. "
                           "The game asks again every half minute."},
    [MAPPING_NO_ANSWER] = {"Your router gave no usable answer.",
                           "Your router was asked for a port, and was too slow or made no sense. "
                           "The game asks again every half minute."},
    [MAPPING_REFUSED] = {"Your router refused to open a port.",
                         "Your router refused to open a port. Its settings may have a switch that lets this "
                         "computer ask for one."},
    [MAPPING_PORTS_TAKEN] = {"Your router has no free port.",
                             "Every port that the game asked your router for already leads somewhere else."},
    [MAPPING_NO_ADDRESS] = {"Your router is not on the internet.",
                            "Your router says that it has no address on the internet. Check its connection."},
    [MAPPING_BEHIND_ROUTER] = {"Your router's own address is private.",
                               "Your router's own address is private, so another router stands between it and the "
                               "internet: a second one at home, your building's, or your provider's."},
    [MAPPING_BEHIND_CARRIER] = {"Your router's address is carrier-grade.",
                                "Your router's own address is carrier-grade: your provider shares one public address "
                                "among many homes, and lets nobody in through it."},
};

Reach invitation_reach(const Invitation *invitation) {
    return invitation->count > 0 ? invitation->offers[0].reach : REACH_THIS_COMPUTER;
}

/* Every invite passes through here, and one that leads back to whoever follows it goes no further. */
static void offer(Invitation *invitation, InviteTarget target, RoomCode code, const char *audience) {
    const Offer made = {invite_format(&target, code), invite_reach(invite_target_host(&target)), audience, target};
    if (made.reach != REACH_THIS_COMPUTER && invitation->count < MAX_OFFERS) {
        invitation->offers[invitation->count++] = made;
    }
}

Invitation invitation_to_server(const InviteTarget *server, RoomCode code) {
    Invitation invitation = {.summary = SEND_IT, .advice = "", .explanation = ""};
    offer(&invitation, *server, code, "For friends who can reach the server");
    if (invitation.count == 0) {
        invitation.summary = "The server's address works on this computer only.";
        invitation.advice = "To invite friends, host a game, or choose a server by an address that they can reach.";
    } else if (invitation_reach(&invitation) == REACH_THIS_NETWORK) {
        invitation.summary = "It works for friends on the server's network.";
    }
    return invitation;
}

/* With a `page_port` of 0 there is no page. */
static InviteTarget target_at(Endpoint server, uint16_t page_port) {
    InviteTarget target = {.server = server};
    if (page_port != 0) {
        target.page.endpoint = server;
        target.page.endpoint.port = page_port;
    }
    return target;
}

static InviteTarget target_of_home(const Home *home, Ip ip) {
    return target_at(endpoint_of((Address){ip, home->port}), home->has_page ? home->port : 0);
}

static void explain_forwarding(Invitation *invitation, const Home *home, Ip own_ip, RoomCode code) {
    const MappingStatus *mapping = &home->mapping;
    const AddressText own = ip_format(own_ip);
    const char *kinds = home->has_page ? "UDP and TCP" : "UDP";
    const bool lacks_tcp = home->has_page && mapping->outer_tcp_port == 0;
    char *out = invitation->forwarding;
    const size_t capacity = sizeof invitation->forwarding;
    if (mapping->state == MAPPING_OPEN && lacks_tcp) {
        const InviteTarget by_hand = target_at(endpoint_of(mapping->outer), mapping->outer.port);
        text_format(out, capacity, "For browsers, forward TCP port %u on your router to %s, port %u. Then send %s",
                    mapping->outer.port, own.text, home->port, invite_format(&by_hand, code).text);
    } else if (invitation_reach(invitation) == REACH_INTERNET) {
        text_format(out, capacity, "Let Flaprace, or %s port %u, through the firewall on this computer.", kinds,
                    home->port);
    } else if (ip_is_any(own_ip)) {
        text_copy(out, capacity, "Connect this computer to your router first.");
    } else if (mapping->state == MAPPING_BEHIND_CARRIER) {
        text_copy(out, capacity,
                  "This works only once your provider gives you a public IPv4 address. Some will if asked.");
    } else if (mapping->state == MAPPING_BEHIND_ROUTER && mapping->outer.port != 0 && !lacks_tcp) {
        text_format(out, capacity, "On the outer router, forward UDP port %u", mapping->outer.port);
        if (home->has_page) {
            text_append(out, capacity, " and TCP port %u", mapping->outer_tcp_port);
        }
        text_append(out, capacity, " to %s. Then send its public address.", ip_format(mapping->outer.ip).text);
    } else if (mapping->state == MAPPING_BEHIND_ROUTER) {
        text_format(out, capacity, "Forward %s port %u on the outer router to %s, and on yours to %s.", kinds,
                    home->port, ip_format(mapping->outer.ip).text, own.text);
    } else {
        const InviteTarget outside = !ip_is_any(mapping->outer.ip) ? target_of_home(home, mapping->outer.ip)
                                                                   : target_at((Endpoint){"YOUR-PUBLIC-IP", home->port},
                                                                               home->has_page ? home->port : 0);
        text_format(out, capacity, "On your router, forward %s port %u to %s. Then send %s", kinds, home->port,
                    own.text, invite_format(&outside, code).text);
    }
}

static Ip ip_of_kind(const Interfaces *interfaces, InterfaceKind kind) {
    const Interface *found = interfaces_find(interfaces, kind);
    return found != NULL ? found->ip : IP_ANY;
}

Invitation invitation_to_home(const Home *home, RoomCode code) {
    const MappingStatus *mapping = &home->mapping;
    const Ip own_ip =
        !ip_is_any(mapping->inner_ip) ? mapping->inner_ip : ip_of_kind(&home->interfaces, INTERFACE_LOCAL);
    const bool is_public = ip_scope(own_ip) == SCOPE_INTERNET;
    Invitation invitation = {.summary = FINDINGS[mapping->state].summary,
                             .advice = WAYS_OUT,
                             .explanation = FINDINGS[mapping->state].explanation};
    if (mapping->state == MAPPING_OPEN) {
        offer(&invitation, target_at(endpoint_of(mapping->outer), mapping->outer_tcp_port), code,
              "For friends in other homes");
    }
    offer(&invitation, target_of_home(home, own_ip), code,
          is_public ? "For friends anywhere" : "For friends on your Wi-Fi or cable");
    const Ip tunnel_ip = ip_of_kind(&home->interfaces, INTERFACE_TUNNEL);
    const size_t before = invitation.count;
    offer(&invitation, target_of_home(home, tunnel_ip), code, "For friends on your VPN");
    if (invitation.count > before) {
        invitation.offers[before].reach = REACH_THIS_NETWORK; /* some VPNs hand out addresses that look public */
    }

    /* Last, since most routers let nothing in over IPv6 until they are told to. */
    offer(&invitation, target_of_home(home, home->interfaces.public_ipv6), code, "IPv6, if your router lets it in");
    if (invitation.count == 0) {
        invitation.summary = "This computer is on no network.";
        invitation.advice = "Connect it to one, and the invite will appear here.";
        invitation.explanation = "This computer is on no network, so nobody can reach it.";
    } else if (mapping->state == MAPPING_OPEN && home->has_page && mapping->outer_tcp_port == 0) {
        invitation.advice = "It has opened none for browsers, so friends in other homes need the desktop game.";
    } else if (mapping->state == MAPPING_OPEN) {
        invitation.advice = "Send it to your friends. Those in your home can press More, then Find nearby.";
    } else if (is_public) {
        invitation.summary = SEND_IT;
        invitation.advice = "";
        invitation.explanation = "This computer has a public address of its own, and needs no router's help.";
    } else if (mapping->state == MAPPING_ASKING) {
        invitation.pending = true;
        invitation.advice = "";
    }
    explain_forwarding(&invitation, home, own_ip, code);
    return invitation;
}
