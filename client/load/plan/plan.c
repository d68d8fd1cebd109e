#include "client/load/plan/plan.h"

#include "common/base/memory.h"
#include "common/sim/random.h"

static void deal_parties(const Plan *plan, Role *roles) {
    uint32_t by_size[MIX_MAX_PARTS] = {0};
    uint32_t by_mode[MIX_MAX_PARTS][MIX_MAX_PARTS] = {{0}}; /* within each size, or sizes and modes would pair off */
    for (uint32_t first = 0, party = 0; first < plan->clients; party++) {
        const uint32_t size = mix_next(&plan->room_sizes, by_size);
        const uint32_t mode = mix_next(&plan->modes, by_mode[size]);
        const uint32_t wanted = plan->room_sizes.parts[size].value;
        const Role role = {.party = party,
                           .party_size = (uint32_t)clamp_i32((int32_t)wanted, 1, (int32_t)(plan->clients - first)),
                           .quick = wanted == QUICK_PLAY,
                           .settings = {.mode = (ModeId)plan->modes.parts[mode].value, .rules = plan->rules}};
        by_size[size] += role.party_size;
        by_mode[size][mode] += role.party_size;
        for (uint32_t i = 0; i < role.party_size; i++) {
            roles[first++] = role;
        }
    }
}

/* One from each equal stretch of the list, at random, since a fixed stride could fall in step with the mix. */
static void choose_probes(const Plan *plan, Role *roles) {
    Random random = {plan->seed};
    const uint64_t probes = plan->probes < plan->clients ? plan->probes : plan->clients;
    for (uint64_t i = 0; i < probes; i++) {
        const int32_t first = (int32_t)(i * plan->clients / probes);
        const int32_t end = (int32_t)((i + 1) * plan->clients / probes);
        roles[random_between(&random, first, end - 1)].probe = true;
    }
}

/* The probes get their share apart from the rest, so that they are a fair sample. */
static void choose_impaired(const Plan *plan, Role *roles) {
    uint32_t owed[2] = {50, 50};
    for (uint32_t i = 0; i < plan->clients; i++) {
        uint32_t *percent = &owed[roles[i].probe ? 1 : 0];
        *percent += plan->impaired_percent;
        roles[i].impaired = *percent >= 100;
        *percent %= 100;
    }
}

/* Within each kind of client, so that each transport has its share of the probes and of the bad links. */
static void deal_transports(const Plan *plan, Role *roles) {
    uint32_t dealt[2][2][MIX_MAX_PARTS] = {{{0}}};
    for (Role *role = roles; role < roles + plan->clients; role++) {
        uint32_t *of_its_kind = dealt[role->probe][role->impaired];
        const uint32_t part = mix_next(&plan->transports, of_its_kind);
        of_its_kind[part]++;
        role->transport = (Transport)plan->transports.parts[part].value;
    }
}

/* A party stays together, as separate servers do not know each other's rooms. */
static void deal_servers(const Plan *plan, Role *roles) {
    uint32_t players[MAX_SERVERS] = {0};
    for (uint32_t i = 0, server = 0; i < plan->clients; i++) {
        const bool starts_party = i == 0 || roles[i].party != roles[i - 1].party;
        for (uint32_t other = 0; starts_party && other < plan->servers.count; other++) {
            server = players[other] < players[server] ? other : server;
        }
        roles[i].server = server;
        players[server]++;
    }
}

Stages plan_stages(const Plan *plan) {
    if (plan->stages.count > 0) {
        return stages_scale(&plan->stages, plan->clients, plan->seconds);
    }
    Stages stages = {0};
    stages_add(&stages, STAGE_RAMP, plan->clients, SECONDS(plan->ramp_seconds));
    stages_add(&stages, STAGE_HOLD, plan->clients, SECONDS(plan->seconds - plan->ramp_seconds));
    return stages;
}

Role *plan_roles(const Plan *plan) {
    Role *roles = memory_new(plan->clients, sizeof *roles);
    deal_parties(plan, roles);
    choose_probes(plan, roles);
    choose_impaired(plan, roles);
    deal_transports(plan, roles);
    deal_servers(plan, roles);
    return roles;
}
