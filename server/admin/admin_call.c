#include "server/admin/admin_call.h"

#include "common/base/os/process.h"

#define STORE_TIMEOUT SECONDS(5)

bool admin_join_words(const AdminCall *call, size_t first, char *out, size_t capacity, Error *error) {
    out[0] = '\0';
    for (size_t i = first; i < call->word_count; i++) {
        if (!text_append(out, capacity, "%s%s", i > first ? " " : "", call->words[i])) {
            return FAIL(error, "That text can be %zu bytes long at most.", capacity - 1);
        }
    }
    text_make_printable(out);
    return true;
}

bool admin_read_number(const AdminCall *call, const char *thing, uint64_t *number, Error *error) {
    return (text_to_number(call->words[0], INT64_MAX, number) && *number != 0) ||
           FAIL(error, "A %s is named by its number.", thing);
}

/* The reply queue outlives the store, so a reply that comes after this has given up does no harm. */
bool admin_ask_store(AdminCall *call, StoreRequest request, StoreReply *reply, Error *error) {
    const StoreQueues store = server_store(call->def.server);
    const bool is_query = request_is_query(request.kind);
    request.replies = server_operator_replies(call->def.server);
    request.ticket = ++call->ticket;
    if (!queue_push(is_query ? store.queries : store.saves, &request)) {
        return FAIL(error, "Nothing was done: the store's queue is full.");
    }
    for (const Micros deadline = clock_now() + STORE_TIMEOUT; clock_now() < deadline && !process_stop_requested();
         queue_wait(request.replies, SECONDS(1))) {
        for (; queue_pop(request.replies, reply); store_reply_free(reply)) {
            if (reply->ticket == request.ticket && is_query && reply->failed) {
                store_reply_free(reply);
                return FAIL(error, "The database cannot be read just now.");
            }
            if (reply->ticket == request.ticket) {
                return true;
            }
        }
    }
    return is_query ? FAIL(error, "The database did not answer.")
                    : FAIL(error, "Not done yet: the database takes no changes just now. This one is queued.");
}
