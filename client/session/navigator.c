#include "client/session/navigator.h"

#define AS_TRAITS(name, traits) traits,
static const uint32_t TRAITS[SCREEN_COUNT] = {SCREENS(AS_TRAITS)};

bool screen_has(ScreenId id, ScreenTrait trait) {
    return (TRAITS[id] & trait) != 0;
}

ScreenId navigator_top(const Navigator *navigator) {
    return navigator->stack[navigator->depth].id;
}

ScreenId navigator_below(const Navigator *navigator) {
    return navigator->depth > 0 ? navigator->stack[navigator->depth - 1].id : SCREEN_MENU;
}

void navigator_back_to(Navigator *navigator, uint32_t depth) {
    navigator->depth = depth;
    navigator->changes++;
}

void navigator_back(Navigator *navigator) {
    navigator_back_to(navigator, navigator->depth > 0 ? navigator->depth - 1 : 0);
}

void navigator_open_above(Navigator *navigator, uint32_t depth, ScreenId id) {
    navigator_back_to(navigator, depth + 1 < MAX_SCREEN_DEPTH ? depth + 1 : depth);
    navigator->stack[navigator->depth].id = id;
    navigator->stack[navigator->depth].focus = 0;
}

void navigator_open(Navigator *navigator, ScreenId id) {
    navigator_open_above(navigator, navigator->depth, id);
}

uint32_t navigator_take_focus(Navigator *navigator) {
    const uint32_t focus = navigator->stack[navigator->depth].focus;
    navigator->stack[navigator->depth].focus = 0;
    return focus;
}
