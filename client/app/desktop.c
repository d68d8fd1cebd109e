#include "client/app/desktop.h"

#include "client/app/report.h"
#include "client/game/game.h"
#include "client/hosting/hosting.h"
#include "client/ui/ui_draw.h"
#include "common/base/os/process.h"

/* Until any key, for those who have no terminal to read it in. */
static void show_failure(GameWindow *window, const char *reason) {
    const LabelStyle style = {.size = 26, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    while (!window->closed && !window->input.any_key && !process_stop_requested()) {
        const Micros now = clock_now();
        window_poll(window, now);
        const Page page = page_fit(&window->canvas->layout, 820, 240);
        canvas_fill(window->canvas, window->canvas->layout.whole, COLOUR_MUTED);
        ui_draw_panel(window->canvas, page.panel, "Flaprace cannot start");
        ui_draw_paragraph(window->canvas, page.body, style, reason);
        label_draw(window->canvas, area_centre(page.footer), (LabelStyle){22, COLOUR_MUTED, .align = ALIGN_CENTRE},
                   "Press any key to quit.");
        transcript_note(window->canvas->transcript, "scene failure");
        window_present(window);
        clock_sleep_until(now + MILLISECONDS(50));
    }
}

static bool run(const LaunchOptions *options, GameWindow *window, Error *error) {
    Network network = network_udp();
    Host *host = hosting_create(&network, (Address){IP_ANY, DEFAULT_PORT});
    Game *game =
        game_create(&(GameDef){*options, window, &network, host, .entropy = entropy_from_system()}, clock_now(), error);
    if (game != NULL) {
        for (Micros now = clock_now(); !process_stop_requested() && game_frame(game, now, clock_unix_seconds());
             now = clock_now()) {
            /* A little short, so that where there is vertical sync it sets the pace. */
            clock_sleep_until(now + window_frame_time(window) * 9 / 10);
        }
        game_destroy(game);
    } else if (!options->autopilot) {
        show_failure(window, error->text);
    }
    hosting_destroy(host);
    return game != NULL;
}

ExitCode desktop_run(const LaunchOptions *options) {
    process_catch_stop();
    GameWindow window;
    Error error;
    bool started = window_open(&window, &error);
    if (started) {
        started = run(options, &window, &error);
        window_close(&window);
    }
    return started ? EXIT_OK : report_failure(&error);
}
