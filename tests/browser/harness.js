// Real programs and a real browser on loopback. BIN and PAGE name the built programs and the built page.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { Programs, until } from "../support/programs.js";

export { until };

export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const DESKTOP = { width: 1280, height: 720 };

/** With no GPU, what WebGL draws can hold a frame up for seconds. So a race has it take the calls and draw nothing. */
const DRAWING = {
  software: ["--disable-3d-apis"],
  webgl: ["--enable-unsafe-swiftshader"],
  "webgl-unseen": ["--enable-unsafe-swiftshader", "--disable-gl-drawing-for-tests"],
};

/** Adds servers, desktop clients and browsers to what a test can start. */
export class Rig extends Programs {
  server(...flags) {
    return this.#serve(this.folder(), "0", flags);
  }

  async #serve(folder, port, flags) {
    const server = this.run(join(process.env.BIN, "flaprace-server"), [
      ...["--bind", "127.0.0.1", "--port", port, "--http", "127.0.0.1:0"],
      ...["--data-dir", folder, "--page", process.env.PAGE, ...flags],
    ]);
    server.address = (await server.says(/listening on ([\d.:]+)/))[1];
    server.restarted = () => server.stop().then(() => this.#serve(folder, server.address.split(":")[1], flags));
    server.admin = (...words) => this.run(join(process.env.BIN, "flaprace-server"), ["admin", ...words, "--data-dir", folder]);
    server.url = `http://${server.address}`;
    const [, web] = await server.says(/web on (http:\/\/[\d.:]+)/);
    server.fetch = (path) => fetch(web + path);
    server.text = async (path) => (await server.fetch(path)).text();
    server.get = async (path) => JSON.parse(await server.text(path));
    return server;
  }

  desktop(...flags) {
    return this.run(join(process.env.BIN, "flaprace"), ["--headless", "--autopilot", "--data-dir", this.folder(), ...flags]);
  }

  /** BROWSER=firefox chooses Firefox. The same `profile` again is a restart of the browser. */
  async browser({ profile = this.folder(), drawing = "software", ...options } = {}) {
    const firefox = process.env.BROWSER === "firefox";
    const flags = [...DRAWING[drawing], "--disable-quic", "--disable-component-update", "--no-proxy-server"];
    const browser = await puppeteer.launch({
      browser: firefox ? "firefox" : "chrome",
      executablePath: execFileSync("which", firefox ? ["firefox-esr"] : ["chromium"], { encoding: "utf8" }).trim(),
      userDataDir: profile,
      args: firefox ? [] : [...flags, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
      // Or a hidden tab would be spared what a real one suffers.
      ignoreDefaultArgs: ["--disable-background-timer-throttling", "--disable-renderer-backgrounding"],
      ...options,
    });
    this.defer(() => browser.close());
    return browser;
  }
}

/** A tab with the game in it, read through its transcript. */
export class Tab {
  frame = [];
  errors = [];

  static async open(browser, url, viewport = PHONE, prepare = () => {}) {
    const tab = new Tab();
    let lines = [];
    tab.page = await browser.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (message) => {
      if (message.type() === "error") {
        tab.errors.push(message.text());
      } else if (message.text() === "end") {
        tab.frame = lines;
      } else {
        lines = message.text() === "frame" ? [] : [...lines, message.text()];
      }
    });
    await tab.page.setViewport(viewport);
    await prepare(tab.page);
    await tab.page.goto(`${url}${url.includes("?") ? "&" : "?"}transcript=1`);
    return tab;
  }

  find(pattern) {
    return this.frame.map((line) => line.match(pattern)).find(Boolean);
  }

  until(probe) {
    return until(probe, () => [...this.errors, ...this.frame].join("\n"));
  }

  shows(pattern) {
    return this.until(() => this.find(pattern));
  }

  scene(name) {
    return this.shows(new RegExp(`^scene ${name}$`));
  }

  /** Taps or clicks, and waits until the game has taken it. */
  async tap(x, y) {
    const presses = this.find(/^presses/).input;
    await (this.page.viewport().hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.until(() => this.find(/^presses/).input !== presses);
  }

  /** The middle of a widget, in points. */
  async locate(label) {
    const [, ...box] = await this.shows(new RegExp(`^(?:widget|focus) (\\d+) (\\d+) (\\d+) (\\d+) (?:${label})$`));
    const density = this.find(/^stage 0 0 (\d+)/)[1] / this.page.viewport().width;
    const [x, y, width, height] = box.map((pixels) => pixels / density);
    return [x + width / 2, y + height / 2];
  }

  async press(label) {
    await this.tap(...(await this.locate(label)));
  }

  bytesFetched() {
    return this.page.evaluate(() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0));
  }

  async reload() {
    await this.page.reload();
    this.frame = [];
  }
}
