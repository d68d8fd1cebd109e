#include "common/net/connect/admission.h"

#include <stdlib.h>

#include "common/net/transport/packet_filter.h"

/* When no slot is free, a handshake that has had this long gives way to a new one. */
#define FAIR_HANDSHAKE_TIME SECONDS(2)
/* A connection that was heard from this lately is not gone, whatever else comes from its port. */
#define SIGN_OF_LIFE SECONDS(1)

typedef struct {
    Connection *same_address; /* and port, and stream */
    Connection *first_free;   /* the slot that ENet would take */
    Connection *oldest_unopened;
} Census;

void admission_release(Admission *admission, Connection *connection) {
    link_drop(admission->link, (uint32_t)(connection - admission->connections));
    if (connection->state != CONNECTION_FREE) {
        limiter_release(admission->limiter, connection->address.ip, QUOTA_CONNECTION);
    }
    if (connection->state == CONNECTION_HALF_OPEN) {
        limiter_release(admission->limiter, connection->address.ip, QUOTA_HALF_OPEN);
    }
    admission->unanswered -= connection->handshake != NULL && !connection->handshake->answered ? 1 : 0;
    free(connection->handshake);
    *connection = (Connection){0};
}

static void count_slot(Census *census, Connection *connection, const Datagram *asked) {
    if (connection->stream == asked->stream && address_equal(connection->address, asked->address)) {
        census->same_address = connection;
    }
    if (connection->state != CONNECTION_OPEN &&
        (census->oldest_unopened == NULL || connection->since < census->oldest_unopened->since)) {
        census->oldest_unopened = connection;
    }
}

static Census take_census(Admission *admission, const Datagram *asked) {
    Census census = {0};
    for (uint32_t i = admission->slot_count; i-- > 0;) {
        Connection *connection = &admission->connections[i];
        if (link_peer_in_use(admission->link, i)) {
            count_slot(&census, connection, asked);
        } else {
            census.first_free = connection;
        }
    }
    return census;
}

static bool reject(Admission *admission, Rejection rejection) {
    admission->rejections[rejection]++;
    return false;
}

/* The cookie has proven the address, so this may be longer than the CONNECT. It stands in for the knock's nonce. */
static bool refuse(Admission *admission, const Datagram *asked, uint32_t cookie, Rejection rejection,
                   const char *words) {
    Knock refusal = {.kind = KNOCK_REFUSAL, .version = admission->issuer.version, .nonce = cookie};
    text_copy(refusal.text, sizeof refusal.text, words);
    const Datagram datagram = knock_encode_answer(&refusal, asked);
    link_send_raw(admission->link, &datagram);
    return reject(admission, rejection);
}

static bool admit(Admission *admission, const Datagram *asked, const PacketCheck *connect) {
    const Address from = asked->address;
    const uint32_t cookie = connect->cookie;
    if (!cookie_check(&admission->issuer, cookie, from, admission->now)) {
        return reject(admission, REJECTED_COOKIE);
    }
    /* Spent before the census and on repeats too, so that a flood cannot buy a walk over every slot per datagram. */
    if (!limiter_spend(admission->limiter, from.ip, LIMIT_CONNECT, admission->now)) {
        return refuse(admission, asked, cookie, REJECTED_CONNECT_RATE,
                      "Your address is connecting too often. Wait a minute and try again.");
    }
    const Census census = take_census(admission, asked);
    if (census.same_address != NULL) {
        /* A new socket may be given the port of one that is gone. It gets in when it next sends its CONNECT. */
        census.same_address->superseded = census.same_address->attempt != connect->attempt &&
                                          admission->now - census.same_address->since > SIGN_OF_LIFE;
        return false;
    }
    if (!limiter_has_room(admission->limiter, from.ip, QUOTA_CONNECTION)) {
        return refuse(admission, asked, cookie, REJECTED_CONNECTIONS,
                      "This server takes no more players from your address. Its operator can raise the limit.");
    }
    /* The next two pass within moments, so ENet's resending of the CONNECT is answer enough. */
    if (!limiter_has_room(admission->limiter, from.ip, QUOTA_HALF_OPEN)) {
        return reject(admission, REJECTED_HALF_OPEN);
    }
    Connection *slot = census.first_free != NULL ? census.first_free : census.oldest_unopened;
    if (slot == NULL || (slot != census.first_free && admission->now - slot->since < FAIR_HANDSHAKE_TIME)) {
        return reject(admission, REJECTED_NO_SLOT);
    }
    admission_release(admission, slot);
    *slot = (Connection){.state = CONNECTION_HALF_OPEN,
                         .address = from,
                         .stream = asked->stream,
                         .attempt = connect->attempt,
                         .since = admission->now};
    limiter_hold(admission->limiter, from.ip, QUOTA_CONNECTION);
    limiter_hold(admission->limiter, from.ip, QUOTA_HALF_OPEN);
    return true;
}

static bool answer_knock(Admission *admission, const Knock *knock, const Datagram *asked) {
    if (knock->kind != KNOCK_ASK) {
        return reject(admission, REJECTED_JUNK);
    }
    const Knock answer = cookie_answer(&admission->issuer, knock, asked->address, admission->now);
    const Datagram datagram = knock_encode_answer(&answer, asked);
    link_send_raw(admission->link, &datagram);
    return answer.kind == KNOCK_REFUSAL ? reject(admission, REJECTED_VERSION) : false;
}

bool admission_screen(void *context, const Datagram *datagram) {
    Admission *admission = context;
    Knock knock;
    if (knock_decode(datagram, &knock)) {
        return answer_knock(admission, &knock, datagram);
    }
    const PacketCheck check = packet_filter_inspect(datagram);
    if (check.kind == PACKET_CONNECT) {
        return admit(admission, datagram, &check);
    }
    return check.kind == PACKET_TRAFFIC || reject(admission, REJECTED_JUNK);
}
