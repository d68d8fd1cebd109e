/* A save as bytes, to outlive the process or to cross to the records service. Where to send its reply is left out. */
#pragma once

#include "common/wire/stream.h"
#include "server/store/api/records.h"

/* For the caller to free. */
uint8_t *request_encode(const StoreRequest *request, size_t *size);

/* On success the request holds memory of its own: see store_request_free(). */
bool request_decode(const uint8_t *data, size_t size, StoreRequest *request);

void stream_moderation_entry(Stream *stream, ModerationEntry *entry);
