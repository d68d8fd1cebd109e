#include "client/load/report/plot.h"

#include <math.h>

enum {
    WIDTH = 480,
    HEIGHT = 200,
    LEFT = 50,
    RIGHT = WIDTH - 22,
    TOP = 10,
    BOTTOM = HEIGHT - 24,
    ROUGH_STEPS = 5,
};

/* The lines differ in dashes too, for those who cannot tell the colours apart. */
const char PLOT_STYLE[] =
    "figure{margin:0}figcaption span{margin-left:.8em;font-size:.85em;white-space:nowrap}"
    "svg{width:100%}svg text{font-size:11px;fill:currentColor;opacity:.7}"
    "svg line{stroke:currentColor;opacity:.15}"
    "svg path{fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}"
    ".line0{color:#2b7bd6}.line1{color:#d9730d}.line2{color:#1f9d6b}"
    "path.line1{stroke-dasharray:6 4}path.line2{stroke-dasharray:1 4}";

static const char *const SWATCHES[MAX_PLOT_LINES] = {"&#9473;", "&#9549;", "&#9481;"};

/* From 0, in round steps. */
typedef struct {
    double step;
    int steps;
} Axis;

static Axis axis_up_to(double most) {
    const double rough = (most > 0 ? most : 1) / ROUGH_STEPS;
    const double power = pow(10, floor(log10(rough)));
    static const double ROUND[] = {1, 2, 5, 10};
    size_t i = 0;
    while (ROUND[i] * power < rough && ROUND[i] < 10) {
        i++;
    }
    return (Axis){ROUND[i] * power, (int)ceil(rough * ROUGH_STEPS / (ROUND[i] * power))};
}

static double place(Axis axis, double value, double from, double to) {
    return from + (to - from) * value / (axis.step * axis.steps);
}

static void write_axes(Axis across, Axis up, FILE *out) {
    for (int i = 0; i <= up.steps; i++) {
        const double y = place(up, i * up.step, BOTTOM, TOP);
        fprintf(out, "<line x1='%d' x2='%d' y1='%.1f' y2='%.1f'/><text x='%d' y='%.1f' text-anchor='end'>%g</text>",
                LEFT, RIGHT, y, y, LEFT - 6, y + 4, i * up.step);
    }
    for (int i = 0; i <= across.steps; i++) {
        fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%g s</text>",
                place(across, i * across.step, LEFT, RIGHT), HEIGHT - 6, i * across.step);
    }
}

/* It breaks where nothing was measured, and a lone value is a dot. */
static void write_line(const History *history, const double *values, Axis across, Axis up, FILE *out) {
    for (uint32_t i = 0; i < history->count; i++) {
        if (isnan(values[i])) {
            continue;
        }
        const bool starts = i == 0 || isnan(values[i - 1]);
        fprintf(out, "%c%.1f %.1f%s", starts ? 'M' : 'L', place(across, history->seconds[i], LEFT, RIGHT),
                place(up, values[i], BOTTOM, TOP), starts ? "m-1 0h2" : "");
    }
}

void plot_write(const Plot *plot, const History *history, FILE *out) {
    size_t lines = 0;
    double most = (double)NAN;
    for (; lines < MAX_PLOT_LINES && plot->lines[lines].label != NULL; lines++) {
        for (uint32_t i = 0; i < history->count; i++) {
            most = fmax(most, history->values[plot->lines[lines].series][i]);
        }
    }
    if (isnan(most)) {
        return;
    }
    fprintf(out, "<figure><figcaption><b>%s</b> (%s)", plot->title, plot->unit);
    for (size_t i = 0; i < lines; i++) {
        fprintf(out, " <span class='line%zu'>%s %s</span>", i, SWATCHES[i], plot->lines[i].label);
    }
    fprintf(out, "</figcaption><svg viewBox='0 0 %d %d' role='img' aria-label=\"%s\">", WIDTH, HEIGHT, plot->title);
    const Axis across = axis_up_to(floor(history->seconds[history->count - 1]));
    const Axis up = axis_up_to(most);
    write_axes(across, up, out);
    for (size_t i = 0; i < lines; i++) {
        fprintf(out, "<path class='line%zu' d='", i);
        write_line(history, history->values[plot->lines[i].series], across, up, out);
        fputs("'/>", out);
    }
    fputs("</svg></figure>\n", out);
}
