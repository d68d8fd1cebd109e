#include "server/fleet/console/node_figures.h"

static void stream_figures(Stream *stream, NodeFigures *figures) {
    STREAM_TEXT(stream, figures->version);
    STREAM_TEXT(stream, figures->address);
    STREAM_BITS(stream, figures->players, 32);
    STREAM_BITS(stream, figures->rooms, 32);
    STREAM_BITS(stream, figures->outbox, 32);
    STREAM_BITS(stream, figures->races, 64);
    STREAM_FLAG(stream, figures->draining);
}

size_t node_figures_encode(NodeFigures figures, uint8_t out[NODE_FIGURES_MAX_SIZE]) {
    Stream stream = stream_writer(out, NODE_FIGURES_MAX_SIZE);
    stream_figures(&stream, &figures);
    return stream_size(&stream);
}

bool node_figures_decode(Bytes bytes, NodeFigures *figures) {
    Stream stream = stream_reader(bytes.data, bytes.size);
    *figures = (NodeFigures){0};
    stream_figures(&stream, figures);
    return !stream.failed && stream_size(&stream) == bytes.size;
}
