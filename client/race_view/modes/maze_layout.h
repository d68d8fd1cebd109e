/* How a maze and its displays share a window. The maze is whole and as large as it can be, with the counters above it
 * and the standings below, or with both beside it. */
#pragma once

#include "client/race_view/modes/pellet_counters.h"

enum {
    MAZE_TILE = 48, /* in the view, as in the drawings */
};

/* In the window's layout. */
typedef struct {
    Area board;
    Point counters;
    CountersShape shape;
    HudPlaces places;
} MazeLayout;

MazeLayout maze_layout(const RaceSight *sight);
HudPlaces maze_places(const RaceSight *sight);

/* Sets the scene's view and camera. */
void maze_arrange(RaceScene *scene);

/* Where a tile's centre is in the view. */
Point maze_tile_point(const RaceScene *scene, Tile tile);
