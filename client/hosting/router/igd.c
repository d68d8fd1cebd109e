#include "client/hosting/router/igd.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/interfaces.h"

#define FORWARD_NAME "Flaprace"

enum {
    LISTEN_MS = 1500, /* a device may put off its answer for a second */
    MULTICAST_HOPS = 2,
    MAX_DEVICES = 8,
    FIELD_CAPACITY = 128, /* more than miniupnpc writes to any field */
    ERROR_NO_SUCH_ENTRY = 714,
    ERROR_CONFLICT = 718,
};

struct Igd {
    struct UPNPUrls urls;
    struct IGDdatas description;
    Ip inner_ip;
};

typedef struct {
    char text[FIELD_CAPACITY];
} Field;

static Field field_of(uint32_t number) {
    Field field;
    text_format(field.text, sizeof field.text, "%u", number);
    return field;
}

static const char *protocol_of(Forward forward) {
    return forward.tcp ? "TCP" : "UDP";
}

/* Any device may answer, and none may send the game to an address beyond the network that it is on. */
static bool is_on_network(const char *url, const Interface *network) {
    static const char SCHEME[] = "http://";
    if (url == NULL || !text_starts_with(url, SCHEME)) {
        return false;
    }
    const char *host = url + strlen(SCHEME);
    Field dotted;
    Ip ip = IP_ANY;
    text_format(dotted.text, sizeof dotted.text, "%.*s", (int)strcspn(host, ":/"), host);
    return ip_parse(dotted.text, &ip) && interface_reaches(network, ip);
}

static struct UPNPDev *keep_nearby(struct UPNPDev *devices, const Interface *network) {
    struct UPNPDev *kept = NULL;
    for (uint32_t count = 0; devices != NULL;) {
        struct UPNPDev *device = devices;
        devices = device->pNext;
        device->pNext = NULL;
        if (count < MAX_DEVICES && is_on_network(device->descURL, network)) {
            device->pNext = kept;
            kept = device;
            count++;
        } else {
            freeUPNPDevlist(device);
        }
    }
    return kept;
}

/* What the library's result means differs between its versions, so the description is judged instead. */
static bool choose_router(Igd *igd, struct UPNPDev *devices, const Interface *network) {
    Field inner = {""};
#if MINIUPNPC_API_VERSION >= 18
    Field outer = {""};
    const int found = UPNP_GetValidIGD(devices, &igd->urls, &igd->description, inner.text, sizeof inner.text,
                                       outer.text, sizeof outer.text);
#else
    const int found = UPNP_GetValidIGD(devices, &igd->urls, &igd->description, inner.text, sizeof inner.text);
#endif
    return found > 0 && igd->description.first.servicetype[0] != '\0' && is_on_network(igd->urls.controlURL, network) &&
           ip_parse(inner.text, &igd->inner_ip);
}

static Igd *find_on(const Interface *network) {
    /* Later versions answer to the first name too. The second is tried only if nothing does. */
    static const char *const KINDS[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1", "upnp:rootdevice", NULL};
    int failure = 0;
    /* The empty path keeps minissdpd out of it, whose memory may be of another network. */
    struct UPNPDev *devices = upnpDiscoverDevices(KINDS, LISTEN_MS, ip_format(network->ip).text, "",
                                                  UPNP_LOCAL_PORT_ANY, 0, MULTICAST_HOPS, &failure, 0);
    devices = keep_nearby(devices, network);
    Igd *igd = memory_new(1, sizeof *igd);
    if (devices == NULL || !choose_router(igd, devices, network)) {
        igd_destroy(igd);
        igd = NULL;
    }
    freeUPNPDevlist(devices);
    return igd;
}

Igd *igd_find(void) {
    const Interfaces interfaces = interfaces_list();
    Igd *igd = NULL;
    for (size_t i = 0; i < interfaces.count && igd == NULL; i++) {
        igd = interfaces.items[i].kind == INTERFACE_LOCAL ? find_on(&interfaces.items[i]) : NULL;
    }
    return igd;
}

void igd_destroy(Igd *igd) {
    if (igd != NULL) {
        FreeUPNPUrls(&igd->urls);
        free(igd);
    }
}

Ip igd_inner_ip(const Igd *igd) {
    return igd->inner_ip;
}

/* Below zero a result is the library's own; above, it is the router's error code. */
bool igd_outer_ip(const Igd *igd, Ip *ip) {
    Field outer = {""};
    const int result = UPNP_GetExternalIPAddress(igd->urls.controlURL, igd->description.first.servicetype, outer.text);
    if (result != UPNPCOMMAND_SUCCESS || !ip_parse(outer.text, ip)) {
        *ip = IP_ANY;
    }
    return result != UPNPCOMMAND_HTTP_ERROR;
}

Lead igd_look_up(const Igd *igd, Forward forward) {
    Field client = {""};
    Field port = {""};
    Field name = {""};
    const int result = UPNP_GetSpecificPortMappingEntry(igd->urls.controlURL, igd->description.first.servicetype,
                                                        field_of(forward.outer_port).text, protocol_of(forward), NULL,
                                                        client.text, port.text, name.text, NULL, NULL);
    if (result < 0) {
        return LEADS_SILENT;
    }
    if (result > 0) {
        return result == ERROR_NO_SUCH_ENTRY ? LEADS_NOWHERE : LEADS_UNTOLD;
    }
    const bool here = text_same(client.text, ip_format(igd->inner_ip).text) &&
                      text_same(port.text, field_of(forward.inner_port).text);
    if (!here) {
        return LEADS_ELSEWHERE;
    }
    return text_same(name.text, FORWARD_NAME) ? LEADS_HERE : LEADS_HERE_BY_HAND;
}

IgdAnswer igd_add(const Igd *igd, Forward forward, uint32_t lease_seconds) {
    const int result =
        UPNP_AddPortMapping(igd->urls.controlURL, igd->description.first.servicetype, field_of(forward.outer_port).text,
                            field_of(forward.inner_port).text, ip_format(igd->inner_ip).text, FORWARD_NAME,
                            protocol_of(forward), NULL, field_of(lease_seconds).text);
    if (result > 0) {
        return result == ERROR_CONFLICT ? IGD_CONFLICT : IGD_REFUSED;
    }
    return result == UPNPCOMMAND_SUCCESS ? IGD_DONE : IGD_SILENT;
}

void igd_remove(const Igd *igd, Forward forward) {
    UPNP_DeletePortMapping(igd->urls.controlURL, igd->description.first.servicetype, field_of(forward.outer_port).text,
                           protocol_of(forward), NULL);
}
