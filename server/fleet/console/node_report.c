#include "server/fleet/console/node_report.h"

static void stream_report(Stream *stream, NodeReport *report) {
    STREAM_TEXT(stream, report->version);
    STREAM_TEXT(stream, report->address);
    STREAM_BITS(stream, report->players, 32);
    STREAM_BITS(stream, report->rooms, 32);
    STREAM_BITS(stream, report->outbox, 32);
    STREAM_BITS(stream, report->races, 64);
    STREAM_FLAG(stream, report->draining);
}

size_t node_report_encode(NodeReport report, uint8_t out[NODE_REPORT_MAX_SIZE]) {
    Stream stream = stream_writer(out, NODE_REPORT_MAX_SIZE);
    stream_report(&stream, &report);
    return stream_size(&stream);
}

bool node_report_decode(Bytes bytes, NodeReport *report) {
    Stream stream = stream_reader(bytes.data, bytes.size);
    *report = (NodeReport){0};
    stream_report(&stream, report);
    return !stream.failed && stream_size(&stream) == bytes.size;
}
