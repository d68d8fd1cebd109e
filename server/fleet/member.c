#include "server/fleet/member.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/fleet/directory/directory_client.h"
#include "server/fleet/directory/directory_service.h"
#include "server/fleet/records/records_service.h"
#include "server/fleet/records/remote_store.h"
#include "server/store/data_folder.h"

struct Member {
    Server *server;
    Fleet *fleet;

    /* The service's. */
    RecordsService *records;
    DirectoryService *directory_service;

    /* A node's. */
    FolderClaim claim;
    RemoteStore *store;
    DirectoryClient *directory_client;
};

/* A node that is given no name makes one up, and keeps it in its folder. */
static bool find_name(const ServerSettings *settings, Entropy *entropy, char name[NODE_NAME_CAPACITY], Error *error) {
    Path path;
    if (settings->node_name[0] != '\0') {
        return text_copy(name, NODE_NAME_CAPACITY, settings->node_name);
    }
    if (!path_join(&path, settings->data_dir, "node-name", error)) {
        return false;
    }
    if (!file_exists(path.text)) {
        text_format(name, NODE_NAME_CAPACITY, "node-%08x", (uint32_t)entropy_number(entropy));
        return file_write(path.text, name, sizeof "node-12345678" - 1, FILE_PRIVATE, error);
    }
    char *text = file_read_text(path.text, KEY_FILE_CAPACITY, error);
    const bool found = text != NULL && ((text_trim(name, NODE_NAME_CAPACITY, text) && node_name_is_valid(name)) ||
                                        FAIL(error, "%s does not hold a node's name. Remove it.", path.text));
    free(text);
    return found;
}

static bool load_key(const ServerSettings *settings, const DataFolder *data, KeyPair *keys, Error *error) {
    return keys_load(settings->key_file[0] != '\0' ? settings->key_file : data->key.text, keys, error) ||
           FAIL(error, "%s A game node needs the same key as its records service: give it with --key-file.",
                error->text);
}

static void moderate(void *context, ModerationList list) {
    Server *server = ((Member *)context)->server;
    admin_ops_moderate(server_borrow(server), list);
    server_return(server);
}

static bool open_node(Member *member, ServerDef def, FleetDef fleet, Error *error) {
    char name[NODE_NAME_CAPACITY];
    DataFolder *data = &member->claim.data;
    if (!data_folder_at(def.settings.data_dir, data, error) || !load_key(&def.settings, data, &fleet.keys, error) ||
        !folder_claim_take(&member->claim, error) || !find_name(&def.settings, &def.entropy, name, error)) {
        return false;
    }
    fleet.name = name;
    member->fleet = fleet_create(&fleet);
    member->store = remote_store_open(&(RemoteStoreDef){.fleet = member->fleet,
                                                        .data = data,
                                                        .entropy = entropy_split(&def.entropy),
                                                        .log = def.log,
                                                        .manual = def.threadless,
                                                        .moderate = moderate,
                                                        .context = member},
                                      error);
    if (member->store == NULL) {
        return false;
    }
    def.remote = &(RemoteData){.store = remote_store_queues(member->store), .keys = fleet.keys};
    member->server = server_create(&def, error);
    if (member->server == NULL) {
        return false;
    }
    remote_store_recall_list(member->store);
    member->directory_client = directory_client_create(member->fleet, server_borrow(member->server)->directory,
                                                       server_address(member->server), &def.settings, def.log);
    server_return(member->server);
    return true;
}

static bool open_service(Member *member, ServerDef def, FleetDef fleet, Error *error) {
    def.settings.workers = 0;
    member->server = server_create(&def, error);
    if (member->server == NULL) {
        return false;
    }
    fleet.keys = *server_keys(member->server);
    member->fleet = fleet_create(&fleet);
    member->records = records_service_create(member->fleet, server_store(member->server), def.log);
    member->directory_service = directory_service_create(member->fleet, fleet.instance, def.log);
    return true;
}

Member *member_create(const ServerDef *def, Broker *broker, Error *error) {
    Member *member = memory_new(1, sizeof *member);
    ServerDef server = *def;
    const FleetDef fleet = {
        .broker = broker, .name = "", .instance = entropy_number(&server.entropy) | 1U, .log = def->log};
    if (!(def->settings.role == ROLE_GAME ? open_node : open_service)(member, server, fleet, error)) {
        member_destroy(member);
        return NULL;
    }
    return member;
}

bool member_destroy(Member *member) {
    if (member->fleet != NULL) {
        fleet_stop(member->fleet);
        fleet_keep_only(member->fleet, PART_RECORDS);
    }
    if (member->store != NULL) {
        remote_store_detach(member->store);
    }
    directory_client_destroy(member->directory_client);
    directory_service_destroy(member->directory_service);
    bool kept = member->server == NULL || server_destroy(member->server);
    if (member->store != NULL) {
        kept = remote_store_close(member->store) && kept;
    }
    records_service_destroy(member->records);
    if (member->fleet != NULL) {
        fleet_destroy(member->fleet);
    }
    folder_claim_release(&member->claim);
    free(member);
    return kept;
}

Server *member_server(const Member *member) {
    return member->server;
}

Fleet *member_fleet(const Member *member) {
    return member->fleet;
}

NodeDirectory *member_nodes(const Member *member) {
    return member->directory_client != NULL ? directory_client_nodes(member->directory_client) : NULL;
}

void member_update(Member *member, Micros now, int64_t unix_seconds) {
    server_update(member->server, now, unix_seconds);
    fleet_update(member->fleet, now, unix_seconds);
}
