#include "client/play/connection/uplink.h"

/* Beyond the round trip: an echo waits for a snapshot, which an overloaded server sends half as often. */
#define ECHO_PATIENCE (SECONDS(2 * TICKS_PER_SNAPSHOT + 2) / TICKS_PER_SECOND)
/* Silence after which a second connection is dialled, and, for the second, the player is told. */
#define PATIENCE_IN_FLIGHT MILLISECONDS(400)
#define PATIENCE SECONDS(3)
#define WELCOME_PATIENCE SECONDS(8)
/* How long one attempt may knock, and then take in all. */
#define FIRST_KNOCK_TIME SECONDS(4)
#define KNOCK_TIME SECONDS(2)
#define LOOK_BACK_TIME SECONDS(1)
#define ATTEMPT_TIME SECONDS(12)
#define FIRST_BACK_OFF MILLISECONDS(250)
#define GIVE_UP_CONNECTING SECONDS(25)
#define GIVE_UP_RECONNECTING SECONDS(120)
#define HITCH MILLISECONDS(100)
#define ROUND_TRIP_WINDOW SECONDS(3)

enum {
    MAX_BACK_OFF_DOUBLINGS = 4,
    MAX_REDIRECTS = 8,    /* for one room that was asked for */
    MAX_DEAD_ENDS = 2,    /* of those, to where nothing answers */
    MAX_NODE_DIALS = 100, /* so that a server cannot keep its players knocking at a bystander */
    GOODBYES = 3,
};

static void retire(Uplink *uplink, Dialer **dialer) {
    if (*dialer != NULL) {
        const Traffic traffic = dialer_traffic(*dialer);
        uplink->retired.bytes_sent += traffic.bytes_sent;
        uplink->retired.bytes_received += traffic.bytes_received;
        dialer_destroy(*dialer);
        *dialer = NULL;
    }
}

static bool has_stopped(const Uplink *uplink) {
    return uplink->status == PLAY_FAILED || uplink->status == PLAY_KEY_CHANGED;
}

/* With the reason already in `problem`. */
static void stop(Uplink *uplink, PlayStatus status) {
    uplink->disconnects += uplink->status == PLAY_ONLINE ? 1 : 0;
    uplink->status = status;
    retire(uplink, &uplink->active);
    retire(uplink, &uplink->spare);
}

static void go_offline(Uplink *uplink, const char *words) {
    if (uplink->status == PLAY_ONLINE) {
        uplink->status = PLAY_RECONNECTING;
        uplink->disconnects++;
        uplink->offline_since = uplink->now;
        error_format(&uplink->problem, "%s", words);
    }
}

static void go_online(Uplink *uplink) {
    uplink->status = PLAY_ONLINE;
    route_settle(&uplink->route);
    uplink->moving = false;
    uplink->attempts = 0;
    uplink->next_dial = 0;
    uplink->awaiting_echo = false;
    uplink->silence = 0;
    retire(uplink, &uplink->spare);
}

void uplink_open(Uplink *uplink, Micros now) {
    uplink->status = PLAY_CONNECTING;
    uplink->former_avatar = uplink->hello.avatar;
    uplink->now = now;
    uplink->offline_since = now;
    route_open(&uplink->route);
}

void uplink_close(Uplink *uplink) {
    for (uint32_t i = 0; i < GOODBYES && uplink->active != NULL; i++) {
        uplink_send(uplink, &(Message){.type = MESSAGE_GOODBYE});
        dialer_flush(uplink->active);
    }
    stop(uplink, PLAY_FAILED);
    route_close(&uplink->route);
}

static void trust(Uplink *uplink, const PublicKey *key) {
    uplink->trust = (KeyTrust){TRUST_THIS_KEY, *key};
    uplink->key_is_new = true;
}

void uplink_trust_offered_key(Uplink *uplink) {
    if (uplink->status == PLAY_KEY_CHANGED) {
        trust(uplink, &uplink->offered_key);
        uplink->status = PLAY_CONNECTING;
        uplink->offline_since = uplink->now;
        uplink->attempts = 0;
        uplink->next_dial = 0;
    }
}

static bool spare_is_trusted(const Uplink *uplink) {
    const PublicKey key = dialer_server_key(uplink->spare);
    return uplink->trust.kind != TRUST_THIS_KEY || key_equal(&key, &uplink->trust.key);
}

/* Once our key has been shown, the server drops the old connection, so from here there is no going back to it. */
static void promote_spare(Uplink *uplink) {
    const PublicKey key = dialer_server_key(uplink->spare);
    if (!spare_is_trusted(uplink)) {
        uplink->offered_key = key;
        error_format(&uplink->problem,
                     "The key of the server at %s has changed, from %.16s to %.16s. It may have been set up afresh, or "
                     "someone may be posing as it.",
                     endpoint_format(&uplink->route.server).text, key_format(&uplink->trust.key).text,
                     key_format(&key).text);
        stop(uplink, PLAY_KEY_CHANGED);
        return;
    }
    if (uplink->trust.kind == TRUST_FIRST_KEY) {
        trust(uplink, &key);
    }
    uplink->disconnects += uplink->status == PLAY_ONLINE && uplink->active != NULL ? 1 : 0;
    retire(uplink, &uplink->active);
    uplink->active = uplink->spare;
    route_reach(&uplink->route, dialer_address(uplink->active));
    uplink->spare = NULL;
    uplink->welcomed = false;
    uplink->has_echo = false;
    uplink->awaiting_echo = true;
    uplink->silence = 0;
    Message hello = {MESSAGE_HELLO, .hello = uplink->hello};
    Packet packet;
    hello.hello.referral = uplink->route.referral;
    hello.hello.lost_node = uplink->route.lost_node;
    message_encode(&hello, &packet);
    dialer_introduce(uplink->active, (Bytes){packet.data, packet.size});
}

static void abandon_spare(Uplink *uplink) {
    retire(uplink, &uplink->spare);
    route_give_up(&uplink->route);
    /* Spread out, so that a restarted server is not met by all its players in one tick. */
    const uint32_t rounds = uplink->attempts / (uplink->route.others.count + 1); /* of the nodes that it knows */
    const Micros wait = FIRST_BACK_OFF << (rounds < MAX_BACK_OFF_DOUBLINGS ? rounds : MAX_BACK_OFF_DOUBLINGS);
    uplink->next_dial = uplink->now + wait / 2 + (Micros)(entropy_number(&uplink->entropy) % (uint64_t)(wait / 2));
    uplink->attempts++;
}

/* In a fleet, it has lost a node and is trying the others. */
static bool is_failing_over(const Uplink *uplink) {
    return uplink->route.in_fleet && (uplink->status == PLAY_RECONNECTING || uplink->route.failures > 0);
}

static void take_refusal(Uplink *uplink, const char *words, bool tries_again) {
    error_format(&uplink->problem, "%s%s", words, tries_again ? " Trying to reach it again..." : "");
    if (tries_again) {
        abandon_spare(uplink);
    } else {
        stop(uplink, PLAY_FAILED);
    }
}

/* For when nothing has answered the knock. False, with the reason in `problem`, if there is no use in trying again. */
static bool may_knock_again(Uplink *uplink, bool sent_on) {
    const Route *route = &uplink->route;
    const bool to_node = sent_on && route->next.worker.port == 0;
    const bool counts = to_node || (sent_on && !route->by_websocket);
    if (counts ? ++uplink->dead_ends < MAX_DEAD_ENDS : uplink->status != PLAY_CONNECTING) {
        return true;
    }
    const AddressText where = endpoint_format(route_endpoint(route));
    if (to_node) {
        return FAIL(
            &uplink->problem,
            "The server sent this game on to %s, where nothing answers. Its operator must check that node's %s.",
            where.text, route->by_websocket ? "--node-url" : "--node-address");
    }
    if (route->by_websocket) {
        return FAIL(&uplink->problem,
                    "The server at %s took no WebSocket. It may be down or full, or a proxy on the way may not pass "
                    "WebSockets.",
                    where.text);
    }
    if (sent_on) {
        return FAIL(&uplink->problem,
                    "The server sent this game on to UDP port %u, where nothing answers. Its operator must open that "
                    "port.",
                    route->next.worker.port);
    }
    return FAIL(&uplink->problem, NO_ANSWER_FORMAT, where.text, route_endpoint(route)->port);
}

static Micros knock_time(const Uplink *uplink, bool sent_on) {
    if (uplink->status == PLAY_CONNECTING || sent_on) {
        return FIRST_KNOCK_TIME;
    }
    return uplink->route.looked_back && uplink->route.next.worker.port != 0 ? LOOK_BACK_TIME : KNOCK_TIME;
}

static void drive_spare(Uplink *uplink) {
    Bytes unread;
    dialer_begin(uplink->spare, uplink->now);
    while (dialer_poll(uplink->spare, &unread)) {
    }
    const DialerState state = dialer_state(uplink->spare);
    const Micros age = uplink->now - uplink->dialled_at;
    const bool sent_on = uplink->moving && uplink->route.failures == 0;
    const bool unanswered = state == DIALER_KNOCKING && age > knock_time(uplink, sent_on);
    /* A node's address may have passed to another server. Only the player's own address can offer a new key. */
    const bool is_stranger =
        state == DIALER_GREETED && route_is_to_node(&uplink->route.next) && !spare_is_trusted(uplink);
    if ((state == DIALER_CONNECTING || state == DIALER_GREETED) && route_look_back(&uplink->route)) {
        retire(uplink, &uplink->spare);
    } else if (state == DIALER_GREETED && !is_stranger) {
        promote_spare(uplink);
    } else if (state == DIALER_REFUSED && uplink->status != PLAY_ONLINE) {
        take_refusal(uplink, dialer_words(uplink->spare), is_failing_over(uplink));
    } else if (unanswered && !may_knock_again(uplink, sent_on)) {
        stop(uplink, PLAY_FAILED);
    } else if (unanswered || is_stranger || state == DIALER_REFUSED || state == DIALER_CLOSED || age > ATTEMPT_TIME) {
        abandon_spare(uplink);
    }
}

void uplink_begin(Uplink *uplink, Micros now) {
    /* Time that this side spent stalled is no silence of the server's. */
    const Micros elapsed = now - uplink->now;
    uplink->hitched = elapsed > HITCH;
    uplink->silence += uplink->awaiting_echo ? (uplink->hitched ? HITCH : elapsed) : 0;
    uplink->dialled_at += uplink->hitched ? elapsed - HITCH : 0;
    uplink->now = now;
    if (uplink->active != NULL) {
        dialer_begin(uplink->active, now);
    }
}

/* An echo of a newer stamp shows that datagrams are getting through both ways. */
static void hear_echo(Uplink *uplink, const Echo *echo) {
    const uint16_t advance = (uint16_t)(echo->stamp - uplink->newest_echo);
    if (!echo->valid || (uplink->has_echo && (advance == 0 || advance > INT16_MAX))) {
        return;
    }
    uplink->has_echo = true;
    uplink->newest_echo = echo->stamp;
    if (uplink->welcomed) {
        go_online(uplink);
        uplink->awaiting_echo = echo->stamp != uplink->newest_stamp;
    }
    uplink->loses_input = echo->loses_input;
    const uint16_t elapsed_ms = (uint16_t)(uplink->now / MILLISECONDS(1) - echo->stamp);
    if (!uplink->hitched && elapsed_ms >= echo->held_ms) {
        const Micros sample = MILLISECONDS(elapsed_ms - echo->held_ms);
        uplink->round_trip += (sample - uplink->round_trip) / (uplink->negated_round_trip.has_value ? 8 : 1);
        recent_peak_add(&uplink->negated_round_trip, -sample, uplink->now, ROUND_TRIP_WINDOW);
    }
}

/* Whether another try, or another node, may get what this one was refused. */
static bool is_passing(const Uplink *uplink, RefusalReason reason) {
    switch (reason) {
    case REFUSAL_SHUTTING_DOWN:
        return true;
    case REFUSAL_DRAINING:
        return uplink->status == PLAY_RECONNECTING || uplink->route.in_fleet;
    case REFUSAL_SERVER_FULL:
    case REFUSAL_OVERLOADED:
        return is_failing_over(uplink);
    case REFUSAL_REPLACED: /* the hello was sent in the background, and the connection has been wanted since */
        return !uplink->welcomed && !uplink->hello.background;
    default:
        return false;
    }
}

static void hear_dismissal(Uplink *uplink, const Refusal *refusal) {
    const bool passing = is_passing(uplink, refusal->reason);
    if (passing) {
        go_offline(uplink, "");
        retire(uplink, &uplink->active);
        uplink->route.looked_back = true; /* a refusal shows that this machine's line works */
    }
    take_refusal(uplink, refusal->text, passing);
}

/* The status stays as it is: to the player this is only a join that takes a little longer. */
static void hear_redirect(Uplink *uplink, const Redirect *redirect) {
    dialer_hang_up(uplink->active);
    retire(uplink, &uplink->active);
    retire(uplink, &uplink->spare);
    route_hear_redirect(&uplink->route, redirect);
    uplink->moving = true;
    uplink->welcomed = false;
    uplink->awaiting_echo = true;
    uplink->silence = 0;
    uplink->next_dial = 0;
    uplink->offline_since = uplink->now;
    if (++uplink->redirects > MAX_REDIRECTS) {
        error_format(&uplink->problem, "The server keeps sending this game on to other addresses.");
        stop(uplink, PLAY_FAILED);
    }
}

void uplink_forget_redirects(Uplink *uplink) {
    uplink->redirects = 0;
    uplink->dead_ends = 0;
}

static void hear(Uplink *uplink, Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        uplink->welcomed = true;
        uplink->route.reached.node.instance = message->welcome.instance;
        go_online(uplink);
        break;
    case MESSAGE_HEARTBEAT:
        hear_echo(uplink, &message->heartbeat);
        break;
    case MESSAGE_SNAPSHOT:
        hear_echo(uplink, &message->snapshot.own.echo);
        break;
    case MESSAGE_REFUSAL:
        text_make_printable(message->refusal.text);
        if (message->refusal.request == MESSAGE_HELLO) {
            hear_dismissal(uplink, &message->refusal);
        } else if (message->refusal.request == MESSAGE_AVATAR) {
            uplink->hello.avatar = uplink->former_avatar;
        }
        break;
    case MESSAGE_REDIRECT:
        hear_redirect(uplink, &message->redirect);
        break;
    case MESSAGE_NODES:
        route_hear_nodes(&uplink->route, &message->nodes);
        break;
    case MESSAGE_ROOM:
        uplink_forget_redirects(uplink);
        break;
    default:
        break;
    }
}

bool uplink_receive(Uplink *uplink, Message *message) {
    for (Bytes bytes; uplink->active != NULL && dialer_poll(uplink->active, &bytes);) {
        if (message_decode(bytes.data, bytes.size, message)) {
            hear(uplink, message);
            return true;
        }
    }
    if (uplink->active != NULL && dialer_state(uplink->active) == DIALER_CLOSED) {
        go_offline(uplink, "The connection to the server was lost. Reconnecting...");
        retire(uplink, &uplink->active);
    }
    if (uplink->spare != NULL) {
        drive_spare(uplink);
    }
    return false;
}

void uplink_send(Uplink *uplink, Message *message) {
    Packet packet;
    if (uplink->active != NULL && message_encode(message, &packet)) {
        dialer_send(uplink->active, message_is_reliable(message->type) ? CHANNEL_RELIABLE : CHANNEL_LOSSY,
                    (Bytes){packet.data, packet.size});
    }
}

void uplink_ask(Uplink *uplink, Message *message) {
    if (uplink->welcomed) {
        uplink_send(uplink, message);
    }
}

bool uplink_echo_is_overdue(const Uplink *uplink) {
    return !uplink->has_echo || uplink->silence > uplink_quickest_round_trip(uplink) + ECHO_PATIENCE;
}

void uplink_send_input(Uplink *uplink, Message *message) {
    uplink->newest_stamp = (uint16_t)(uplink->now / MILLISECONDS(1));
    message->input.stamp = uplink->newest_stamp;
    message->input.wants_echo = uplink_echo_is_overdue(uplink);
    message->input.loses_snapshots = uplink_loss(uplink) > NOTABLE_LOSS;
    uplink->awaiting_echo = true;
    uplink_send(uplink, message);
}

/* Does nothing until the destination has an address. */
static void dial(Uplink *uplink) {
    AddressList addresses;
    const LookupState lookup = route_resolve(&uplink->route, &addresses, &uplink->problem);
    if (lookup == LOOKUP_FAILED) {
        stop(uplink, PLAY_FAILED);
    }
    if (lookup != LOOKUP_FOUND) {
        return;
    }
    const Destination *next = &uplink->route.next;
    if (route_is_to_node(next) && next->worker.port == 0 && ++uplink->node_dials > MAX_NODE_DIALS) {
        error_format(&uplink->problem, "Gave up after %d tries at addresses that the server named.", MAX_NODE_DIALS);
        stop(uplink, PLAY_FAILED);
        return;
    }
    const Entropy entropy = entropy_split(&uplink->entropy);
    uplink->spare = dialer_create(&(DialerDef){.network = uplink->network,
                                               .server = addresses,
                                               .gateway = route_gateway(&uplink->route),
                                               .keys = uplink->identity,
                                               .entropy = entropy,
                                               .version = PROTOCOL_VERSION},
                                  &uplink->problem);
    uplink->dialled_at = uplink->now;
    if (uplink->spare == NULL) {
        stop(uplink, PLAY_FAILED);
    } else {
        dialer_begin(uplink->spare, uplink->now);
    }
}

static void give_up_if_hopeless(Uplink *uplink) {
    const Micros offline = uplink->now - uplink->offline_since;
    if ((uplink->status == PLAY_CONNECTING && offline > GIVE_UP_CONNECTING) ||
        (uplink->status == PLAY_RECONNECTING && offline > GIVE_UP_RECONNECTING)) {
        error_format(&uplink->problem, "Gave up on the server at %s after %d seconds without a connection.",
                     endpoint_format(&uplink->route.server).text, (int)(offline / SECONDS(1)));
        stop(uplink, PLAY_FAILED);
    }
}

void uplink_end(Uplink *uplink, bool flying) {
    if (uplink->silence > (uplink->moving ? ATTEMPT_TIME : PATIENCE)) {
        go_offline(uplink, "The server is not answering. Reconnecting...");
    }
    give_up_if_hopeless(uplink);
    const Micros usual_patience = flying ? PATIENCE_IN_FLIGHT : PATIENCE;
    const bool in_doubt =
        uplink->active == NULL ||
        (uplink_echo_is_overdue(uplink) && uplink->silence > (uplink->welcomed ? usual_patience : WELCOME_PATIENCE));
    if (in_doubt && !has_stopped(uplink) && uplink->spare == NULL && uplink->now >= uplink->next_dial) {
        dial(uplink);
    }
    if (uplink->active != NULL) {
        dialer_flush(uplink->active);
    }
    if (uplink->spare != NULL) {
        dialer_flush(uplink->spare);
    }
}

Micros uplink_quickest_round_trip(const Uplink *uplink) {
    return -recent_peak(&uplink->negated_round_trip);
}

Traffic uplink_traffic(const Uplink *uplink) {
    Traffic total = uplink->retired;
    const Dialer *dialers[] = {uplink->active, uplink->spare};
    for (size_t i = 0; i < 2; i++) {
        const Traffic traffic = dialers[i] != NULL ? dialer_traffic(dialers[i]) : (Traffic){0};
        total.bytes_sent += traffic.bytes_sent;
        total.bytes_received += traffic.bytes_received;
    }
    return total;
}

float uplink_loss(const Uplink *uplink) {
    return uplink->active != NULL ? dialer_loss(uplink->active) : 0;
}
