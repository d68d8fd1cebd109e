#include "server/store/tables/worth.h"

#include <math.h>
#include <string.h>

#include "common/base/bytes.h"

static const double KEPT_BY_REPEAT = 0.75;
static const double WORTH_OF_A_WIN = 0.125; /* the least */

enum {
    FREE_REPEATS = 1,
    RACES_IN_MEAN = 4,
    DAYS_TO_FORGET = 8, /* by halving each day */
};

size_t leads_size(const Leads *leads) {
    size_t count = 0;
    while (count < REMEMBERED_RIVALS && leads->over[count].times > 0) {
        count++;
    }
    return offsetof(Leads, over) + count * sizeof(Lead);
}

/* Effort is judged by earlier races, if there are any. By this one, every early crash would be a loss that was nobody's
 * gain, and the ratings of honest players would sink. */
Rival worth_rival(const Placing *placing, int64_t player, Rating rating, Leads leads) {
    leads.shortfall = bytes_get(leads.day, sizeof leads.day) == 0 ? placing->shortfall : leads.shortfall;
    return (Rival){placing, rating_points(rating) > rating_points(NEW_RATING) ? player : UNPROVEN, leads};
}

static Leads faded(Leads leads, int64_t now) {
    const uint16_t today = (uint16_t)(now / SECONDS_PER_DAY);
    /* A race that began before midnight may close after one that began after it. */
    const int32_t days = today - (int32_t)bytes_get(leads.day, sizeof leads.day);
    const uint32_t halvings = (uint32_t)clamp_i32(days, 0, DAYS_TO_FORGET);
    bytes_put(leads.day, days == -1 ? today + 1U : today, sizeof leads.day);
    leads.had_walkover = halvings == 0 ? leads.had_walkover : 0;
    leads.over_unproven = (uint8_t)(leads.over_unproven >> halvings);
    for (size_t i = 0; i < REMEMBERED_RIVALS; i++) {
        leads.over[i].times = (uint8_t)(leads.over[i].times >> halvings);
    }
    return leads;
}

/* Two rivals in 65,536 share these bytes, and are then taken for one. */
static Lead *find_lead(Leads *leads, int64_t rival) {
    for (Lead *lead = leads->over; lead < leads->over + REMEMBERED_RIVALS; lead++) {
        if (lead->times > 0 && bytes_get(lead->rival, sizeof lead->rival) == (uint16_t)rival) {
            return lead;
        }
    }
    return NULL;
}

/* Squared, so that a token effort is worth next to nothing. */
static double effort_of(uint8_t shortfall) {
    const double share = 1 - (double)shortfall / WHOLE_SHORTFALL;
    return share * share;
}

static double worth_of_meeting(const Rival *rival, uint32_t times) {
    return effort_of(rival->leads.shortfall) * (times > FREE_REPEATS ? pow(KEPT_BY_REPEAT, times - FREE_REPEATS) : 1);
}

/* Adds it after the others, if there is room. */
static void keep_lead(Leads *leads, size_t *count, Lead lead) {
    if (lead.times > 0 && *count < REMEMBERED_RIVALS) {
        leads->over[(*count)++] = lead;
    }
}

static bool is_first_of_the_people(const Rival *rivals, size_t count, const Rival *own) {
    for (const Rival *other = rivals; other < rivals + count; other++) {
        if (other->placing->place < own->placing->place) {
            return false;
        }
    }
    return true;
}

/* Only coming first adds to a lead. If any place did, the best of a large party would soon have none that counts. */
static uint8_t times_after(uint8_t times, bool first, bool trailed) {
    return trailed ? times / 2 : (uint8_t)min_i32(times + (first ? 1 : 0), UINT8_MAX);
}

static Leads leads_after(Leads before, const Rival *rivals, size_t count, const Rival *own) {
    Leads after = before;
    memset(after.over, 0, sizeof after.over);
    after.shortfall = (uint8_t)blend_i32(before.shortfall, own->placing->shortfall, 1, RACES_IN_MEAN);
    const bool first = is_first_of_the_people(rivals, count, own);
    size_t kept = 0;
    bool met_unproven = false;
    bool trailed_unproven = false;
    for (const Rival *other = rivals; other < rivals + count; other++) {
        const bool ahead = other->placing->place < own->placing->place;
        if (other != own && other->rival == UNPROVEN) {
            met_unproven = true;
            trailed_unproven = trailed_unproven || ahead;
        } else if (other != own && kept < REMEMBERED_RIVALS) {
            Lead *earlier = find_lead(&before, other->rival);
            Lead lead = earlier != NULL ? *earlier : (Lead){.times = 0};
            bytes_put(lead.rival, (uint16_t)other->rival, sizeof lead.rival);
            lead.times = times_after(lead.times, first, ahead);
            keep_lead(&after, &kept, lead);
            if (earlier != NULL) {
                earlier->times = 0;
            }
        }
    }
    for (size_t i = 0; i < REMEMBERED_RIVALS; i++) {
        keep_lead(&after, &kept, before.over[i]);
    }
    if (met_unproven) {
        after.over_unproven = times_after(after.over_unproven, first, trailed_unproven);
    }
    return after;
}

static uint32_t times_led(Leads *leads, int64_t rival) {
    if (rival == UNPROVEN) {
        return leads->over_unproven;
    }
    const Lead *lead = find_lead(leads, rival);
    return lead != NULL ? lead->times : 0;
}

/* An autopilot that has no rating is as good as a bot, if it competed. */
static uint32_t count_bots(const RaceRecord *race) {
    uint32_t bots = race->birds;
    for (const Placing *person = race->people; person < race->people + race->people_count; person++) {
        bots -= person->automatic && !race->rank_automatic && effort_of(person->shortfall) >= WORTH_OF_A_WIN ? 0 : 1;
    }
    return bots;
}

/* A lead marks down a loss as much as a gain. Were it only gains, friends' ratings would end up equal. */
Worth worth_of_race(const RaceRecord *race, const Rival *rivals, size_t count, const Rival *own, double *weights) {
    const Placing *placing = own->placing;
    Leads leads = faded(own->leads, race->started_at);
    uint32_t people_beaten = 0;
    bool contested = false;
    for (size_t i = 0; i < count; i++) {
        const Placing *other = rivals[i].placing;
        const bool forfeit = placing->forfeited && other->place < placing->place;
        weights[i] = forfeit ? 1 : worth_of_meeting(&rivals[i], times_led(&leads, rivals[i].rival));
        if (other != placing && other->place >= placing->place) {
            people_beaten += weights[i] >= WORTH_OF_A_WIN ? 1 : 0;
            contested = contested || effort_of(rivals[i].leads.shortfall) >= WORTH_OF_A_WIN;
        }
    }
    Worth worth = {.birds_beaten = count_bots(race) + people_beaten, .leads = leads_after(leads, rivals, count, own)};
    const bool walkover = placing->place == 1 && race->people_count > 1 && !contested && leads.had_walkover == 0;
    worth.led = people_beaten > 0 || walkover;
    worth.win = placing->place == 1 && (worth.birds_beaten > 0 || walkover);
    worth.leads.had_walkover = walkover || (leads.had_walkover != 0 && people_beaten == 0);
    return worth;
}
