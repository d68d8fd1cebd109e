#include "common/base/os/interfaces.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The adapters' header needs the sockets' first. */
#include "common/base/os/inet.h"

#include <iphlpapi.h>

#include "common/base/memory.h"

enum {
    FIRST_GUESS_BYTES = 16384,
    MAX_ATTEMPTS = 3,
};

/* Those that look like a cable in all but their description. */
static const struct {
    const wchar_t *maker;
    InterfaceKind kind;
} KNOWN_MAKERS[] = {
    {L"Hyper-V", INTERFACE_VIRTUAL}, {L"VirtualBox", INTERFACE_VIRTUAL}, {L"VMware", INTERFACE_VIRTUAL},
    {L"ZeroTier", INTERFACE_TUNNEL}, {L"Hamachi", INTERFACE_TUNNEL},     {L"Radmin", INTERFACE_TUNNEL},
    {L"TAP-", INTERFACE_TUNNEL},
};

static InterfaceKind kind_of(const IP_ADAPTER_ADDRESSES *adapter) {
    for (size_t i = 0; i < COUNT_OF(KNOWN_MAKERS) && adapter->Description != NULL; i++) {
        /* A virtual switch that has a gateway is how this machine reaches the real network. */
        const bool bridged = KNOWN_MAKERS[i].kind == INTERFACE_VIRTUAL && adapter->FirstGatewayAddress != NULL;
        if (!bridged && wcsstr(adapter->Description, KNOWN_MAKERS[i].maker) != NULL) {
            return KNOWN_MAKERS[i].kind;
        }
    }
    const bool local = adapter->IfType == IF_TYPE_ETHERNET_CSMACD || adapter->IfType == IF_TYPE_IEEE80211;
    return local ? INTERFACE_LOCAL : INTERFACE_TUNNEL;
}

/* The list can grow between asking for its size and asking for it. */
static IP_ADAPTER_ADDRESSES *read_adapters(void) {
    const ULONG flags =
        GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    ULONG size = FIRST_GUESS_BYTES;
    ULONG result = ERROR_BUFFER_OVERFLOW;
    for (uint32_t attempt = 0; attempt < MAX_ATTEMPTS && result == ERROR_BUFFER_OVERFLOW; attempt++) {
        IP_ADAPTER_ADDRESSES *adapters = memory_new(1, size);
        result = GetAdaptersAddresses(AF_UNSPEC, flags, NULL, adapters, &size);
        if (result == ERROR_SUCCESS) {
            return adapters;
        }
        free(adapters);
    }
    return NULL;
}

static void add_addresses(Interfaces *interfaces, const IP_ADAPTER_ADDRESSES *adapter) {
    for (const IP_ADAPTER_UNICAST_ADDRESS *entry = adapter->FirstUnicastAddress; entry != NULL; entry = entry->Next) {
        const uint32_t bits = entry->OnLinkPrefixLength < 32 ? entry->OnLinkPrefixLength : 32U;
        interfaces_add(interfaces, (Interface){kind_of(adapter), inet_to_address(entry->Address.lpSockaddr).ip, bits});
    }
}

Interfaces interfaces_list(void) {
    Interfaces interfaces = {0};
    IP_ADAPTER_ADDRESSES *first = read_adapters();
    for (const IP_ADAPTER_ADDRESSES *adapter = first; adapter != NULL; adapter = adapter->Next) {
        if (adapter->OperStatus == IfOperStatusUp && adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK) {
            add_addresses(&interfaces, adapter);
        }
    }
    free(first);
    return interfaces;
}
