/* The game's colours. */
#pragma once

#include <stdint.h>

typedef uint32_t Colour; /* 0xRRGGBBAA */

#define COLOUR_NONE 0x00000000U
#define COLOUR_WHITE 0xFFFFFFFFU
#define COLOUR_INK 0x33284AFFU
#define COLOUR_MUTED 0x776A86FFU
#define COLOUR_PAPER 0xFFF8E6FFU
#define COLOUR_PAPER_SHADE 0xF4E6C4FFU
#define COLOUR_GOLD 0xFFD23FFFU
#define COLOUR_OWN_ROW 0xFFE58AFFU
#define COLOUR_GOOD 0x27893FFFU
#define COLOUR_CAUTION 0xB45A10FFU
#define COLOUR_BAD 0xC93646FFU
#define COLOUR_SHADOW 0x33284A40U
#define COLOUR_SKY 0xCDEBFAFFU
#define COLOUR_GLASS 0x33284AB8U

static inline Colour colour_faded(Colour colour, float opacity) {
    return (colour & 0xFFFFFF00U) | (uint32_t)((float)(colour & 0xFFU) * opacity);
}

/* The same to the eye, but never plain white: for an image that is drawn in many tints. See image_tint(). */
static inline Colour colour_as_tint(Colour colour) {
    return colour == COLOUR_WHITE ? colour - 1 : colour;
}
