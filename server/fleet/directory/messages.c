#include "server/fleet/directory/messages.h"

#include <string.h>

#include "common/wire/fields.h"

enum {
    MAX_NODE_LOAD = INT32_MAX / (2 * MAX_FLEET_NODES), /* so that no sum over a fleet can overflow */
};

static const size_t SIZES[DIRECTORY_KIND_COUNT] = {[DIRECTORY_REPORT] = sizeof(NodeReport),
                                                   [DIRECTORY_QUERY] = sizeof(DirectoryQuery),
                                                   [DIRECTORY_VIEW] = sizeof(FleetView),
                                                   [DIRECTORY_ANSWER] = sizeof(DirectoryAnswer)};

static void stream_node(Stream *stream, NodeInfo *node) {
    NodeLoad *load = &node->load;
    stream_node_address(stream, &node->address);
    STREAM_NUMBER(stream, load->players, 8, MAX_NODE_LOAD);
    STREAM_NUMBER(stream, load->capacity, 8, MAX_NODE_LOAD);
    STREAM_NUMBER(stream, load->work, 8, MAX_NODE_LOAD);
    STREAM_FLAG(stream, load->full);
    STREAM_FLAG(stream, load->out_of_rooms);
    STREAM_FLAG(stream, load->draining);
    stream->failed = stream->failed || node->address.instance == 0 || node->address.game.port == 0;
}

static void stream_node_report(Stream *stream, NodeReport *report) {
    stream_node(stream, &report->node);
    stream_racers(stream, &report->racers);
    STREAM_BITS(stream, report->sequence, 32);
    STREAM_NUMBER(stream, report->count, 0, MAX_REPORT_CHANGES);
    for (DirectoryChange *change = report->changes; change < report->changes + report->count; change++) {
        STREAM_ENUM(stream, change->listing, LISTING_COUNT);
        STREAM_FLAG(stream, change->added);
        STREAM_BITS(stream, change->key, 64);
    }
}

static void stream_query(Stream *stream, DirectoryQuery *query) {
    STREAM_BITS(stream, query->worker, 8);
    STREAM_BITS(stream, query->serial, 32);
    STREAM_ENUM(stream, query->listing, LISTING_COUNT);
    STREAM_BITS(stream, query->key, 64);
    STREAM_BYTES(stream, query->ip.bytes);
    STREAM_COUNT(stream, query->guesses_per_minute);
    STREAM_FLAG(stream, query->has_ticket);
    STREAM_FLAG(stream, query->placed);
    STREAM_BITS(stream, query->lost_node, 64);
}

static void stream_view(Stream *stream, FleetView *view) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            STREAM_BITS(stream, view->quick_homes[mode][rules], 64);
        }
    }
    stream_racers(stream, &view->racers);
    STREAM_NUMBER(stream, view->count, 0, MAX_FLEET_NODES);
    for (uint32_t i = 0; i < view->count; i++) {
        stream_node(stream, &view->nodes[i]);
    }
}

static void stream_answer(Stream *stream, DirectoryAnswer *answer) {
    STREAM_BITS(stream, answer->worker, 8);
    STREAM_BITS(stream, answer->serial, 32);
    STREAM_ENUM(stream, answer->verdict, VERDICT_COUNT);
    if (answer->verdict == VERDICT_FOUND) {
        stream_node(stream, &answer->node);
    }
}

static bool stream_body(Stream *stream, DirectoryMessage *message) {
    stream_bits(stream, 0, 1); /* so that no body is empty */
    if (message->kind == DIRECTORY_REPORT) {
        stream_node_report(stream, &message->report);
    } else if (message->kind == DIRECTORY_QUERY) {
        stream_query(stream, &message->query);
    } else if (message->kind == DIRECTORY_VIEW) {
        stream_view(stream, &message->view);
    } else if (message->kind == DIRECTORY_ANSWER) {
        stream_answer(stream, &message->answer);
    }
    return !stream->failed;
}

size_t directory_encode(DirectoryMessage *message, uint8_t *out) {
    Stream stream = stream_writer(out, FLEET_MAX_BODY);
    return stream_body(&stream, message) ? stream_size(&stream) : 0;
}

bool directory_decode(uint8_t kind, Bytes body, DirectoryMessage *message) {
    Stream stream = stream_reader(body.data, body.size);
    if (kind >= DIRECTORY_KIND_COUNT) {
        return false;
    }
    message->kind = (DirectoryKind)kind;
    /* A flag is passed to the stream even when it is being read, so each must hold a valid one. */
    memset(&message->report, 0, SIZES[kind]);
    return stream_body(&stream, message) && stream_size(&stream) == body.size;
}

void directory_send(DirectoryPort *port, NodeId to, DirectoryKind kind) {
    port->out.kind = kind;
    const size_t size = directory_encode(&port->out, port->body);
    if (size > 0) {
        fleet_send(port->fleet, to, PART_DIRECTORY, (uint8_t)kind, (Bytes){port->body, size});
    }
}
