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
void snapshots_encode(Race *race, ServerTick now, Packet *shared) {
    const Tick clock = race_clock(race, now);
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

void snapshots_send(const Race *race, const Packet *shared, const Player *player, const Entrant *entrant, Micros now) {
    OwnSnapshot own = {.echo = player_echo(player, now),
                       .has_setup = !player->knows_race || player->known_race != race->id,
                       .setup = course_setup(&race->course)};
    if (entrant != NULL) {
        const Run *run = &entrant->timeline.run;
        own.has_bird = true;
        own.tick = run->tick;
        own.end = run->end;
        own.hash = snapshot_hash(run);
        own.flaps = run->flaps;
    }
    Packet packet;
    snapshot_encode_own(shared, &own, &packet);
    player_send_packet(player, &packet);
}

void snapshots_send_log(const Entrant *entrant, Tick shown, const Player *player, const LogRequest *request) {
    const Timeline *timeline = &entrant->timeline;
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
    player_send(player, &message);
}
