/* Functions that take the place of Emscripten's own, for SDL and SQLite as much as for the game. */
#include <GLES2/gl2.h>
#include <emscripten.h>
#include <unistd.h>

// clang-format off
EM_JS(void, page_save_files, (void), { Module.save(); })
EM_JS(double, page_pixel_ratio, (void), { return Module.device.pixelRatio(); })
// clang-format on

/* The files are in memory, so to sync one is to have the page store them. */
int fsync(int descriptor) {
    (void)descriptor;
    page_save_files();
    return 0;
}

double emscripten_get_device_pixel_ratio(void) {
    return page_pixel_ratio();
}

/* SDL asks at each change of target, and the answer would wait for the GPU. WebGL promises it for an RGBA texture. */
GLenum emscripten_glCheckFramebufferStatus(GLenum target);
GLenum emscripten_glCheckFramebufferStatus(GLenum target) {
    (void)target;
    return GL_FRAMEBUFFER_COMPLETE;
}
