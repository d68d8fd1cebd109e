#include "client/view/veil.h"

static int column_width(const Canvas *canvas) {
    return canvas->layout.width / VEIL_COLUMNS + 1;
}

static SDL_Rect column_rect(const Veil *veil, const Canvas *canvas, int column) {
    const int left = column * column_width(canvas);
    return (SDL_Rect){left, veil->top[column], SDL_min(column_width(canvas), canvas->layout.width - left),
                      veil->bottom[column] - veil->top[column]};
}

static void aim_at_sheet(Canvas *canvas) {
    SDL_SetRenderTarget(canvas->renderer, canvas->veil);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 0);
}

/* A renderer that cannot draw on a texture leaves `canvas->veil` NULL, and the sprites go solid on the stage. */
Veil veil_begin(Canvas *canvas) {
    const bool fresh = canvas->veil == NULL;
    if (fresh) {
        canvas->veil = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                         canvas->layout.width, canvas->layout.height);
    }
    aim_at_sheet(canvas);
    if (fresh && canvas->veil != NULL) {
        SDL_RenderClear(canvas->renderer);
    }
    return (Veil){.bottom = {canvas->rehearsal.on ? 1 : 0}};
}

void veil_cover(Veil *veil, const Canvas *canvas, Area area) {
    const SDL_Rect whole = canvas_rect(canvas, area);
    SDL_Rect box;
    if (!SDL_IntersectRect(&whole, &(SDL_Rect){0, 0, canvas->layout.width, canvas->layout.height}, &box)) {
        return;
    }
    for (int column = box.x / column_width(canvas); column * column_width(canvas) < box.x + box.w; column++) {
        veil->top[column] = veil->bottom[column] == 0 ? box.y : SDL_min(veil->top[column], box.y);
        veil->bottom[column] = SDL_max(veil->bottom[column], box.y + box.h);
    }
}

void veil_end(const Veil *veil, Canvas *canvas, float opacity) {
    if (canvas->veil == NULL) {
        return;
    }
    const Image sheet = {.texture = canvas->veil};
    SDL_SetRenderTarget(canvas->renderer, NULL);
    for (int column = 0; column < VEIL_COLUMNS; column++) {
        const SDL_Rect part = column_rect(veil, canvas, column);
        if (part.h > 0) {
            canvas_copy_part(canvas, &sheet, part, (SDL_Point){part.x, part.y},
                             colour_as_tint(colour_faded(COLOUR_WHITE, opacity)));
        }
    }
    aim_at_sheet(canvas);
    for (int column = 0; column < VEIL_COLUMNS; column++) {
        const SDL_Rect part = column_rect(veil, canvas, column);
        if (part.h > 0) {
            SDL_RenderFillRect(canvas->renderer, &part);
        }
    }
    SDL_SetRenderTarget(canvas->renderer, NULL);
}
