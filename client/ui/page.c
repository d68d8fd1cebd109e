#include "client/ui/page.h"

typedef struct {
    float margin;  /* around the panel */
    float ribbon;  /* the room above the panel that its title needs */
    float top;     /* from the panel's top to the body */
    float padding; /* at its sides */
    float foot;    /* under the footer */
    float footer;
} Spacing;

static const Spacing ROOMY = {12, 28, 48, 34, 30, 64};
static const Spacing COMPACT = {4, 22, 30, 18, 14, CONTROL_SIZE};

Page page_fit(const Layout *layout, float body_width, float body_height) {
    const Spacing *spacing = layout->compact ? &COMPACT : &ROOMY;
    Area room = area_grown(layout->safe, -spacing->margin);
    area_cut(&room, SIDE_TOP, spacing->ribbon, 0);
    Page page = {.panel = area_centred(room, body_width + 2 * spacing->padding,
                                       spacing->top + body_height + layout->gap + spacing->footer + spacing->foot)};
    page.body = (Area){page.panel.x + spacing->padding, page.panel.y + spacing->top,
                       page.panel.width - 2 * spacing->padding, page.panel.height - spacing->top - spacing->foot};
    page.footer = area_cut(&page.body, SIDE_BOTTOM, spacing->footer, layout->gap);
    page.middle = area_centred(page.footer, 280, page.footer.height);
    page.left = area_column(page.footer, 0, 2, layout->gap);
    page.right = area_column(page.footer, 1, 2, layout->gap);
    return page;
}
