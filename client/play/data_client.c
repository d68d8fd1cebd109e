#include "client/play/data_client.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

/* A little slower than the server allows. */
#define PART_INTERVAL (SECONDS(66) / EXPORT_PARTS_PER_MINUTE)

enum {
    MAX_EXPORT_MEGABYTES = 256,
};

void data_client_free(DataClient *client) {
    free(client->file);
}

void data_client_report(DataClient *client, Report report) {
    client->state->data.reporting = true;
    client->report = report;
    uplink_ask(client->uplink, &(Message){MESSAGE_REPORT, .report = report});
}

void data_client_export(DataClient *client) {
    DataStatus *data = &client->state->data;
    if (!data->exporting) {
        data->exporting = true;
        data->export.size = client->part_at = 0;
        client->part = 0;
        client->part_asked = false;
    }
}

void data_client_delete(DataClient *client) {
    client->state->data.deleting = true;
    uplink_ask(client->uplink, &(Message){.type = MESSAGE_DELETE_REQUEST});
}

void data_client_update(DataClient *client, Micros now) {
    DataStatus *data = &client->state->data;
    if (data->exporting && !client->part_asked && client->uplink->welcomed && now >= client->next_part_at) {
        data->export.size = client->part_at;
        client->part_asked = true;
        client->next_part_at = now + PART_INTERVAL;
        uplink_ask(client->uplink, &(Message){MESSAGE_EXPORT_REQUEST, .export_request = client->part});
    }
}

static void hear_page(DataClient *client, const ExportPage *page) {
    DataStatus *data = &client->state->data;
    const size_t size = data->export.size + page->size;
    if (size > (size_t)MAX_EXPORT_MEGABYTES << 20U) {
        data->exporting = false;
        events_add_notice(client->events, "Your data is over %d MB, which is more than the game can export.",
                          MAX_EXPORT_MEGABYTES);
        return;
    }
    if (size >= client->capacity) {
        client->capacity = 2 * client->capacity + sizeof page->bytes + 1;
        client->file = memory_grow(client->file, data->export.size, client->capacity, 1);
    }
    memcpy(client->file + data->export.size, page->bytes, page->size);
    data->export = (Bytes){client->file, size};
    if (page->ends_part) {
        client->part = page->next_part;
        client->part_at = size;
        client->part_asked = false;
        data->exporting = page->next_part != 0;
    }
    if (!data->exporting) {
        events_add(client->events, PLAY_EVENT_EXPORTED);
    }
}

static void repeat(DataClient *client) {
    client->part_asked = false;
    if (client->state->data.reporting) {
        data_client_report(client, client->report);
    }
    if (client->state->data.deleting) {
        data_client_delete(client);
    }
}

void data_client_hear(DataClient *client, const Message *message) {
    DataStatus *data = &client->state->data;
    if (message->type == MESSAGE_WELCOME) {
        repeat(client);
    } else if (message->type == MESSAGE_REFUSAL) {
        data->reporting = data->reporting && message->refusal.request != MESSAGE_REPORT;
        data->exporting = data->exporting && message->refusal.request != MESSAGE_EXPORT_REQUEST;
        data->deleting = data->deleting && message->refusal.request != MESSAGE_DELETE_REQUEST;
    } else if (message->type == MESSAGE_REPORTED && data->reporting) {
        data->reporting = false;
        events_add(client->events, PLAY_EVENT_REPORTED);
    } else if (message->type == MESSAGE_EXPORT && data->exporting && client->part_asked &&
               message->export.part == client->part) {
        hear_page(client, &message->export);
    }
}
