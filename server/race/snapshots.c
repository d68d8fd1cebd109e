#include "server/race/snapshots.h"

static Sighting sight(const Entrant *entrant, const Course *course) {
    const Run *run = &entrant->timeline.run;
    return (Sighting){.seat = entrant->seat,
                      .tick = run->tick,
                      .end = run->end,
                      .arc = run->bird.arc,
                      .arc_age = run->bird.arc_age,
                      .arc_y = run->bird.arc_y,
                      .lead = run->bird.x - run->tick * course->rules->forward_speed,
                      .boost = max_i32(run->bird.speed_x * PACE_STEPS / course->rules->forward_speed - PACE_STEPS, 0),
                      .has_score = run->score != course_pipes_passed(course, run->bird.x),
                      .score = run->score,
                      .hundredths = run->hundredths};
}

/* If the birds do not all fit, the next snapshot goes on from where this one stopped. */
static void encode_room(Race *race, Tick clock, Packet *shared) {
    RoomSnapshot snapshot;
    snapshot.race = race->id;
    snapshot.tick = clock;
    snapshot.closes_at = race->closes_at < MAX_RUN_TICKS ? race->closes_at : 0;
    snapshot.count = 0;
    for (uint32_t i = 0; i < race->count; i++) {
        const Entrant *entrant = &race->entrants[(race->next_in_snapshot + i) % race->count];
        /* A bot that is being hurried to its end is ahead of the clock, where nobody can see it. */
        if (entrant->timeline.run.tick <= max_i32(clock, 0)) {
            snapshot.birds[snapshot.count++] = sight(entrant, &race->course);
        }
    }
    const uint32_t offered = snapshot.count;
    snapshot_encode_room(&snapshot, shared);
    race->next_in_snapshot = snapshot.count < offered ? (race->next_in_snapshot + snapshot.count) % race->count : 0;
}

static OwnSnapshot own_part(const Venue *venue, const Race *race, const Seat *seat) {
    const Player *player = seat->player;
    OwnSnapshot own = {.echo = player_echo(player, venue->now),
                       .has_setup = !player->knows_race || player->known_race != race->id,
                       .setup = course_setup(&race->course)};
    if (seat->entrant != NULL) {
        const Run *run = &seat->entrant->timeline.run;
        own.has_bird = true;
        own.tick = run->tick;
        own.end = run->end;
        own.hash = snapshot_hash(run);
        own.flaps = run->flaps;
    }
    return own;
}

void snapshots_send(Venue *venue, Room *room) {
    Packet shared;
    encode_room(room->race, race_clock(room->race, venue->tick), &shared);
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status == SEAT_PRESENT && seat->player != NULL) {
            OwnSnapshot own = own_part(venue, room->race, seat);
            Packet packet;
            snapshot_encode_own(&shared, &own, &packet);
            player_send_packet(venue, seat->player, &packet);
        }
    }
}

void snapshots_send_log(Venue *venue, const Player *player, const LogRequest *request) {
    const Room *room = player->room;
    if (room == NULL || request->seat >= room->seat_count || room->seats[request->seat].entrant == NULL ||
        room->race->id != request->race) {
        return;
    }
    /* Only ticks that were stepped, and that the clock has reached: no one learns what a rival is about to do. */
    const Timeline *timeline = &room->seats[request->seat].entrant->timeline;
    const Tick shown = room->phase == PHASE_RACE ? max_i32(race_clock(room->race, venue->tick), 0) : MAX_RUN_TICKS;
    Message message;
    message_init(&message, MESSAGE_LOG);
    LogPage *page = &message.log;
    page->race = request->race;
    page->seat = request->seat;
    page->through = min_i32(min_i32(timeline->run.tick, shown), request->from + LOG_PAGE_TICKS);
    page->from = min_i32(request->from, page->through);
    for (Tick tick = page->from; tick < page->through; tick++) {
        page->flapped[tick - page->from] = input_log_get(&timeline->input, tick);
    }
    player_send(venue, player, &message);
}
