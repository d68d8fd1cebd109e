#include "client/screens/boards/board_page.h"

BoardPage board_page_fit(const Layout *layout) {
    Page page = layout->upright ? page_fit(layout, 560, 860) : page_fit(layout, 1032, 514);
    const float width = page.footer.width;
    const float middle = area_centre(page.footer).x;
    BoardPage board = {.panel = page.panel};
    board.back = area_cut(&page.footer, SIDE_LEFT, width * (layout->upright ? 0.25F : 0.15F), layout->gap);
    board.pager = area_cut(&page.footer, SIDE_LEFT, layout->upright ? width * 0.33F : 140, layout->gap);
    if (layout->upright) {
        board.note = area_cut(&page.body, SIDE_BOTTOM, 44, 4);
        board.action = page.footer;
    } else {
        board.action = area_cut(&page.footer, SIDE_RIGHT, width * 0.23F, layout->gap);
        board.note = page.footer;
        board.note.width = layout->compact ? board.note.width : 2 * (middle - board.note.x);
    }
    board.body = page.body;
    return board;
}
