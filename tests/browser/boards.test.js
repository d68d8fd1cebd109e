// A visitor of the leaderboards. SAVE_PICTURES=DIR keeps a picture of each page that they see.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, Rig, Tab } from "./harness.js";

const SPRINT = "/?mode=sprint";

async function start(t) {
  const rig = new Rig(t);
  const data = rig.folder();
  const filler = rig.run(join(process.env.BIN, "../tests/bin/fill_boards"), [join(data, "flaprace.db")]);
  assert.equal(await filler.exited, 0, filler.output);
  const server = await rig.server("--data-dir", data);
  await server.says(/play in a browser/);
  const [, site] = await server.says(/web on (http:\/\/[\d.:]+)/);
  return { server, site, browser: await rig.browser() };
}

/** The rows as they are drawn: `inSight` if the whole of one is on the screen. */
function readRows(page) {
  return page.$$eval("tbody tr", (rows) =>
    rows.map((row) => {
      const box = row.getBoundingClientRect();
      const read = (selector) => row.querySelector(selector)?.textContent;
      return {
        rank: read(".rank"),
        name: read(".name"),
        result: read(".result"),
        height: box.height,
        inSight: box.top >= 0 && box.bottom <= row.ownerDocument.documentElement.clientHeight,
      };
    }),
  );
}

/** The least contrast between any text on the sheet and the plain colour behind it, as WCAG measures it. */
function leastContrast(page) {
  return page.$$eval("main :is(.name, .tag, .note, .result, small, .lesson, th, .replay a, .filters a, .modes a)", (texts) => {
    const style = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
    const luminance = (colour) => {
      const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const behind = (element) =>
      style(element).backgroundColor.startsWith("rgba") ? behind(element.parentElement) : style(element).backgroundColor;
    const ratios = texts.filter((text) => !text.closest("h1")).map((text) => luminance(style(text).color) / luminance(behind(text)));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  });
}

class Visitor {
  errors = [];

  static async arrive(browser, name, viewport, scheme) {
    const visitor = Object.assign(new Visitor(), { name, page: await browser.newPage() });
    visitor.page.on("console", (message) => message.type() === "error" && visitor.errors.push(message.text()));
    await visitor.page.setViewport(viewport);
    await visitor.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    return visitor;
  }

  /** Checks what holds for every page. */
  async look(title) {
    if (process.env.SAVE_PICTURES) {
      await this.page.screenshot({ path: join(process.env.SAVE_PICTURES, `${this.name}-${title}.png`) });
    }
    assert.equal(await this.page.$eval("html", (html) => html.scrollWidth), this.page.viewport().width, title);
    const contrast = await leastContrast(this.page);
    assert.ok(contrast >= 4.5, `${title} has a contrast of ${contrast}`);
    assert.deepEqual(this.errors, []);
    return readRows(this.page);
  }

  click(selector) {
    return Promise.all([this.page.waitForNavigation(), this.page.click(selector)]);
  }

  enter() {
    return Promise.all([this.page.waitForNavigation(), this.page.keyboard.press("Enter")]);
  }

  async tabTo(label, most) {
    for (let presses = 0; presses < most; presses++) {
      await this.page.keyboard.press("Tab");
      if ((await this.page.$eval("html", (html) => html.ownerDocument.activeElement.textContent)) === label) {
        return;
      }
    }
    assert.fail(`${label} is more than ${most} presses of Tab away`);
  }

  async search(text) {
    await this.page.type("[type=search]", text);
    await this.enter();
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }
}

async function readTop(visitor) {
  const first = await visitor.look("first");
  assert.ok(first[0].inSight);
  assert.ok(first.every((row) => row.height < 70));
  assert.deepEqual([first[0].result, first[24].result], ["41.05 s", "29 pipes"]);
  assert.match(await visitor.text("thead"), /3,001 players/);
  assert.match(await visitor.text(".live"), /3,002 races flown/);
}

async function pageThrough(visitor) {
  await visitor.tabTo("Skip to the board", 1);
  await visitor.enter();
  await visitor.tabTo("Next", 1);
  await visitor.enter();
  const second = await visitor.look("second");
  assert.equal(second[0].name, "Bird 26");
  assert.ok(second.slice(0, 5).every((row) => row.inSight));
  await visitor.tabTo("Next", 3);
  await visitor.enter();
  await visitor.click("[rel=prev]");
  assert.deepEqual(await readRows(visitor.page), second);
}

async function findNewcomer(visitor) {
  await visitor.search("ZOE");
  await visitor.look("search");
  await visitor.click(".found a");
  await visitor.look("player");
  await visitor.click(".place a");
  const row = (await visitor.look("row")).at(-1);
  assert.deepEqual([row.name, row.rank, row.result, row.inSight], ["Little Zoë", "3,001", "1 pipe", true]);
  assert.equal(await visitor.text("tr[aria-current] .name"), "Little Zoë");
}

async function findDailyWinner(visitor) {
  await visitor.search("early b");
  await visitor.click(".found a");
  assert.equal((await visitor.look("winner"))[0].rank, "1");
  await visitor.click(".place a");
  assert.equal((await visitor.look("daily"))[0].name, "Early Bird");
}

async function findWideName(visitor) {
  await visitor.search("﷽");
  await visitor.click(".found a");
  await visitor.look("wide");
  assert.ok((await visitor.page.$eval("h1", (title) => title.offsetHeight)) < 150);
}

test("a board of 3,001 can be read, paged and searched on a phone and a desktop, by day and by night", async (t) => {
  const { site, browser } = await start(t);
  const phone = { ...PHONE, deviceScaleFactor: 1 };
  for (const [device, viewport, scheme, staysLong] of [
    ["phone", phone, "light", false],
    ["phone", phone, "dark", true],
    ["desktop", DESKTOP, "light", true],
    ["desktop", DESKTOP, "dark", false],
  ]) {
    const visitor = await Visitor.arrive(browser, `${device}-${scheme}`, viewport, scheme);
    await visitor.page.goto(site + SPRINT);
    const paper = await visitor.page.$eval("main", (main) => main.computedStyleMap().get("background-color").toString());
    assert.equal(paper.match(/\d+/)[0] < 128, scheme === "dark");
    for (const step of staysLong ? [readTop, pageThrough, findNewcomer, findDailyWinner, findWideName] : [readTop]) {
      await step(visitor);
    }
    await visitor.page.close();
  }
});

test("Play, Watch and Race it open the game, which is on another port", async (t) => {
  const { server, site, browser } = await start(t);
  const page = await browser.newPage();
  await page.goto(site + "/search?q=early");
  await page.goto(await page.$eval(".found a", (link) => link.href));
  const address = (label) => page.$eval(`a::-p-text(${label})`, (link) => link.href);
  const [play, watch, race] = [await address("Play"), await address("Watch"), await address("Race it")];
  assert.equal(play, `${server.url}/`);

  const watcher = await Tab.open(browser, watch);
  await watcher.scene("watch");
  await watcher.shows(/Early Bird/);
  await watcher.page.close();
  const racer = await Tab.open(browser, race);
  await racer.shows(/Early Bird/);
  await racer.press("Race it");
  await racer.scene("race");
  assert.deepEqual([...watcher.errors, ...racer.errors], []);
});
