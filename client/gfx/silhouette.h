/* The fattened shape of an image, for bold and outlined text and for the rim round a sprite. */
#pragma once

#include <SDL.h>

/* A white copy of an ARGB8888 surface whose shape is `radius` fatter, with a margin of that rounded up. */
SDL_Surface *silhouette_of(const SDL_Surface *from, float radius);
