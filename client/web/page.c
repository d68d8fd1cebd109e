#include "client/web/page.h"

#include <emscripten.h>

// clang-format off
EM_JS(void, js_read_launch, (const char *name, char *out, size_t capacity), {
    stringToUTF8(Module.launch[UTF8ToString(name)] || "", out, capacity);
})
EM_JS(bool, js_copy_text, (const char *text), { return Module.device.copy(UTF8ToString(text)); })
EM_JS(bool, js_can_share, (void), { return Module.device.canShare; })
EM_JS(void, js_share_link, (const char *link), { Module.device.share(UTF8ToString(link)); })
EM_JS(void, js_download_file, (const char *path), {
    Module.device.download(PATH.basename(UTF8ToString(path)), FS.readFile(UTF8ToString(path)));
})
EM_JS(void, js_choose_file, (void), { Module.device.chooseFile(); })
EM_JS(void, js_read_insets, (Insets *out), { HEAPF32.set(Module.device.insets(), out / 4); })
EM_JS(void, js_show_field, (const char *text, bool secret, const Area *box, char *typed, size_t capacity), {
    const area = [...HEAPF32.subarray(box / 4, box / 4 + 4)];
    stringToUTF8(Module.device.showField(UTF8ToString(text), secret, area), typed, capacity);
})
EM_JS(void, js_hide_field, (void), { Module.device.hideField(); })
EM_JS(void, page_show_room, (bool in_room, const char *path), { Module.showRoom(!!in_room, UTF8ToString(path)); })
EM_JS(void, page_stop, (const char *reason), { Module.stop(UTF8ToString(reason)); })
// clang-format on

PageText page_launch(const char *name) {
    PageText value;
    js_read_launch(name, value.text, sizeof value.text);
    return value;
}

/* A pointer to a function of JavaScript's cannot be called, so each has one of C's. */
static bool copy_text(const char *text) {
    return js_copy_text(text);
}

static void share_link(const char *link) {
    js_share_link(link);
}

static void download_file(const char *path) {
    js_download_file(path);
}

static void choose_file(void) {
    js_choose_file();
}

Browser page_browser(const char *origin) {
    return (Browser){origin, copy_text, js_can_share() ? share_link : NULL, download_file, choose_file};
}

Insets page_insets(void) {
    Insets insets;
    js_read_insets(&insets);
    return insets;
}

void page_edit(Field *field, Area box) {
    if (field == NULL) {
        js_hide_field();
        return;
    }
    char typed[FIELD_CAPACITY];
    js_show_field(field->text, field->secret, &box, typed, sizeof typed);
    *field = (Field){.secret = field->secret};
    field_insert(field, typed);
}
