#include "client/gfx/translucent_layer.h"

static SDL_Point tile_size(const Canvas *canvas) {
    return (SDL_Point){canvas->layout.width / TRANSLUCENT_COLUMNS + 1, canvas->layout.height / TRANSLUCENT_ROWS + 1};
}

/* Takes the next run of marked tiles out of `left`, from `row` on. False once there is none. */
static bool next_run(TranslucentLayer *left, const Canvas *canvas, int *row, SDL_Rect *run) {
    while (*row < TRANSLUCENT_ROWS && left->rows[*row] == 0) {
        ++*row;
    }
    if (*row == TRANSLUCENT_ROWS) {
        return false;
    }
    uint64_t *tiles = &left->rows[*row];
    const int first = __builtin_ctzll(*tiles);
    const int count = __builtin_ctzll(~(*tiles >> (unsigned)first));
    *tiles &= UINT64_MAX << (unsigned)(first + count);
    const SDL_Point tile = tile_size(canvas);
    *run = (SDL_Rect){first * tile.x, *row * tile.y, SDL_min(count * tile.x, canvas->layout.width - first * tile.x),
                      SDL_min(tile.y, canvas->layout.height - *row * tile.y)};
    return true;
}

static void aim_at_sheet(Canvas *canvas) {
    SDL_SetRenderTarget(canvas->renderer, canvas->translucent);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 0);
}

/* A renderer that cannot draw on a texture leaves `canvas->translucent` NULL, and the sprites go solid on the window.
 */
TranslucentLayer translucent_begin(Canvas *canvas) {
    const bool fresh = canvas->translucent == NULL;
    if (fresh) {
        canvas->translucent = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                                canvas->layout.width, canvas->layout.height);
    }
    aim_at_sheet(canvas);
    if (fresh && canvas->translucent != NULL) {
        SDL_RenderClear(canvas->renderer);
    }
    return (TranslucentLayer){.rows = {canvas->prewarming.on ? 1 : 0}};
}

void translucent_cover(TranslucentLayer *translucent, const Canvas *canvas, SDL_Rect pixels) {
    SDL_Rect box;
    if (!SDL_IntersectRect(&pixels, &(SDL_Rect){0, 0, canvas->layout.width, canvas->layout.height}, &box)) {
        return;
    }
    const SDL_Point tile = tile_size(canvas);
    const unsigned first = (unsigned)(box.x / tile.x);
    const unsigned last = (unsigned)((box.x + box.w - 1) / tile.x);
    for (int row = box.y / tile.y; row * tile.y < box.y + box.h; row++) {
        translucent->rows[row] |= (UINT64_C(2) << last) - (UINT64_C(1) << first);
    }
}

void translucent_end(const TranslucentLayer *translucent, Canvas *canvas, float opacity) {
    if (canvas->translucent == NULL) {
        return;
    }
    const Image sheet = {.texture = canvas->translucent};
    SDL_Rect run;
    TranslucentLayer left = *translucent;
    SDL_SetRenderTarget(canvas->renderer, NULL);
    for (int row = 0; next_run(&left, canvas, &row, &run);) {
        canvas_copy_part(canvas, &sheet, run, (SDL_Point){run.x, run.y},
                         colour_as_tint(colour_faded(COLOUR_WHITE, opacity)));
    }
    left = *translucent;
    aim_at_sheet(canvas);
    for (int row = 0; next_run(&left, canvas, &row, &run);) {
        SDL_RenderFillRect(canvas->renderer, &run);
    }
    SDL_SetRenderTarget(canvas->renderer, NULL);
}
