/* The layout of each message, and of the parts that several share. A fleet's messages use some too. */
#pragma once

#include "common/wire/message.h"
#include "common/wire/stream.h"

#define STREAM_ENUM(stream, field, count) STREAM_NUMBER(stream, field, 0, (count)-1)
#define STREAM_SEAT(stream, field) STREAM_NUMBER(stream, field, 3, MAX_SEATS - 1)
#define STREAM_TICK(stream, field) STREAM_NUMBER(stream, field, 10, MAX_RUN_TICKS)
#define STREAM_COUNT(stream, field) STREAM_NUMBER(stream, field, 4, INT32_MAX)
#define STREAM_HUNDREDTHS(stream, field) STREAM_NUMBER(stream, field, 4, MAX_RUN_TICKS * 100 / TICKS_PER_SECOND)

/* lobby_fields.c */
void stream_avatar(Stream *stream, Avatar *avatar);
void stream_settings(Stream *stream, RoomSettings *settings);
void stream_hello(Stream *stream, Hello *hello);
void stream_ticket(Stream *stream, RoomTicket *ticket);
void stream_join(Stream *stream, Join *join);
void stream_ready(Stream *stream, Ready *ready);
void stream_choose(Stream *stream, Choose *choose);
void stream_kick(Stream *stream, Kick *kick);
void stream_emote(Stream *stream, Emote *emote);
void stream_emoted(Stream *stream, Emoted *emoted);
void stream_bot_level(Stream *stream, BotLevel *level);
void stream_welcome(Stream *stream, Welcome *welcome);
void stream_refusal(Stream *stream, Refusal *refusal);
void stream_notice(Stream *stream, NoticeMessage *notice);
void stream_racers(Stream *stream, Presence *presence);
void stream_presence(Stream *stream, Presence *presence);
void stream_node_address(Stream *stream, NodeAddress *node);
void stream_redirect(Stream *stream, Redirect *redirect);
void stream_nodes(Stream *stream, OtherNodes *others);
void stream_room(Stream *stream, RoomUpdate *room);
void stream_seats(Stream *stream, SeatPage *page);
void stream_results(Stream *stream, ResultPage *page);

/* race_fields.c */
void stream_setup(Stream *stream, Setup *setup);
void stream_echo(Stream *stream, Echo *echo);
void stream_input(Stream *stream, InputMessage *input);
void stream_log_request(Stream *stream, LogRequest *request);
void stream_log(Stream *stream, SpanList *list);
void stream_snapshot(Stream *stream, Snapshot *snapshot);

/* store_fields.c */
void stream_look(Stream *stream, Look *look);
void stream_progress(Stream *stream, PlayerProgress *progress);
void stream_board_query(Stream *stream, BoardQuery *query);
void stream_id(Stream *stream, uint64_t *id);
void stream_replay_page(Stream *stream, ReplayPage *page);
void stream_saved(Stream *stream, Receipt *receipt);
void stream_board(Stream *stream, Board *board);
void stream_challenge(Stream *stream, Challenge *challenge);
void stream_own_challenges(Stream *stream, ChallengeList *list);
void stream_profile(Stream *stream, PlayerProfile *profile);
void stream_report(Stream *stream, Report *report);
void stream_export(Stream *stream, ExportPage *page);
