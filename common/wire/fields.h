/* The layout of each message, and of the parts that several share. For this folder's own use. */
#pragma once

#include "common/wire/message.h"
#include "common/wire/stream.h"

#define STREAM_ENUM(stream, field, count) STREAM_NUMBER(stream, field, 0, (count)-1)
#define STREAM_SEAT(stream, field) STREAM_NUMBER(stream, field, 3, MAX_SEATS - 1)
#define STREAM_TICK(stream, field) STREAM_NUMBER(stream, field, 10, MAX_RUN_TICKS)
#define STREAM_COUNT(stream, field) STREAM_NUMBER(stream, field, 4, INT32_MAX)
#define STREAM_HUNDREDTHS(stream, field) STREAM_NUMBER(stream, field, 4, MAX_RUN_TICKS * 100 / TICKS_PER_SECOND)

void stream_setup(Stream *stream, Setup *setup);
void stream_look(Stream *stream, Look *look);
void stream_node_address(Stream *stream, NodeAddress *node);
void stream_racers(Stream *stream, Presence *presence);

/* lobby_fields.c */
void stream_hello(Stream *stream, Message *message);
void stream_avatar_change(Stream *stream, Message *message);
void stream_join(Stream *stream, Message *message);
void stream_ready(Stream *stream, Message *message);
void stream_choose(Stream *stream, Message *message);
void stream_settings_change(Stream *stream, Message *message);
void stream_kick(Stream *stream, Message *message);
void stream_emote(Stream *stream, Message *message);
void stream_emoted(Stream *stream, Message *message);
void stream_add_bot(Stream *stream, Message *message);
void stream_welcome(Stream *stream, Message *message);
void stream_refusal(Stream *stream, Message *message);
void stream_notice(Stream *stream, Message *message);
void stream_presence(Stream *stream, Message *message);
void stream_ticket(Stream *stream, Message *message);
void stream_redirect(Stream *stream, Message *message);
void stream_nodes(Stream *stream, Message *message);
void stream_room(Stream *stream, Message *message);
void stream_seats(Stream *stream, Message *message);
void stream_results(Stream *stream, Message *message);

/* race_fields.c */
void stream_input(Stream *stream, Message *message);
void stream_log_request(Stream *stream, Message *message);
void stream_heartbeat(Stream *stream, Message *message);
void stream_snapshot(Stream *stream, Message *message);
void stream_log(Stream *stream, Message *message);

/* store_fields.c */
void stream_board_request(Stream *stream, Message *message);
void stream_replay_request(Stream *stream, Message *message);
void stream_replay(Stream *stream, Message *message);
void stream_saved(Stream *stream, Message *message);
void stream_board(Stream *stream, Message *message);
void stream_challenge_request(Stream *stream, Message *message);
void stream_challenge(Stream *stream, Message *message);
void stream_own_challenges(Stream *stream, Message *message);
void stream_share(Stream *stream, Message *message);
void stream_shared(Stream *stream, Message *message);
void stream_profile_request(Stream *stream, Message *message);
void stream_profile(Stream *stream, Message *message);
void stream_progress(Stream *stream, Message *message);
void stream_report(Stream *stream, Message *message);
void stream_export_request(Stream *stream, Message *message);
void stream_export(Stream *stream, Message *message);
