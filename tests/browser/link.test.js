// A friend is sent a link.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, Rig, Tab, until } from "./harness.js";

const SIDEWAYS = /^stage 0 0 (1280 720|640 360)$/; // Firefox does not mimic the density
const OWN_TAG = /^text (#\w+) · you/;

async function hostRoom(rig, server, ...flags) {
  const host = rig.desktop("--connect", server.address, "--create", "--wait-for", "2", "--name", "Desk", ...flags);
  const [, code] = await host.says(/^Room (\w+):/);
  return { host, link: `${server.url}/r/${code}` };
}

test("a phone taps through a race against a desktop, reloads, and is the same player with the run on the board", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const { host, link } = await hostRoom(rig, server, "--skill", "0");
  const tab = await Tab.open(await rig.browser({ drawing: "webgl-unseen" }), link);
  const [, tag] = await tab.shows(OWN_TAG);

  await tab.press("Ready!");
  await tab.scene("race");
  await tab.page.keyboard.press("F3");
  await tab.shows(/^text Corrections/);
  let corrections;
  for (let turned = false; tab.find(/^scene race$/) && !tab.find(/^text You scored/); ) {
    corrections = tab.find(/^text Corrections (\d+)$/)[1];
    await tab.tap(PHONE.width / 2, PHONE.width / 2);
    if (!turned && !tab.find(/ to flap$/)) {
      turned = true;
      await tab.page.setViewport({ ...PHONE, width: PHONE.height, height: PHONE.width });
      await tab.shows(SIDEWAYS);
    }
  }
  await tab.shows(/^text Saved\. It counts/);
  await host.says(new RegExp(tag));
  assert.equal(corrections, "0");
  assert.match(await server.text("/metrics"), /^flaprace_input_too_late_total 0$/m);

  await tab.reload();
  await tab.shows(new RegExp(`^text ${tag}`));
  assert.ok(tab.find(/^scene (lobby|results)$/));
  const [entry, ...others] = (await server.get("/api/leaderboard?mode=survival")).entries;
  assert.deepEqual([entry.tag, others], [tag, []]);
  const replay = join(rig.folder(), "run.flap");
  writeFileSync(replay, new Uint8Array(await (await server.fetch(entry.replay)).arrayBuffer()));
  await rig.run(join(process.env.BIN, "flaprace"), ["verify", replay]).says(/ and [1-9]\d* flaps?/);
  assert.ok(tab.find(SIDEWAYS));
  assert.deepEqual(tab.errors, []);
});

test("a room outlasts a restart of the server, for a tab that waits and for one that loads its link again", async (t) => {
  const rig = new Rig(t);
  let server = await rig.server();
  const tab = await Tab.open(await rig.browser(), server.url);
  await tab.press("Play with friends");
  const [, code] = await tab.shows(/^text Room (\w{6})$/);
  server = await server.restarted();
  await until(async () => (await server.get("/api/status")).rooms === 1);
  await tab.scene("lobby");
  const link = tab.page.url();
  assert.equal(new URL(link).pathname, `/r/${code}`);

  await tab.page.goto("about:blank");
  await server.restarted();
  tab.frame = [];
  await tab.page.goto(link);
  await tab.scene("lobby");
  assert.ok(tab.find(new RegExp(`^text Room ${code}$`)));
});

test("a hidden tab keeps its seat and its race, and a second tab is a second player", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server("--workers", "2", "--rank-automatic");
  const { host, link } = await hostRoom(rig, server, "--wait-for", "3", "--skill", "0", "--races", "1");
  const browser = await rig.browser();
  const first = await Tab.open(browser, `${link}?name=First&autopilot=1`, DESKTOP);
  const [, firstTag] = await first.shows(OWN_TAG);
  const second = await Tab.open(browser, `${link}?name=Second`);
  const [, secondTag] = await second.shows(OWN_TAG);
  assert.notEqual(secondTag, firstTag);
  assert.ok(await first.page.evaluate(() => document.hidden));

  await second.press("Ready!");
  assert.equal(await host.exited, 0);
  const entry = await until(async () => (await server.get("/api/leaderboard")).entries.find(({ name }) => name === "First"));
  assert.equal(entry.tag, firstTag);
  assert.ok(entry.score > 0);
  assert.match(await server.text("/metrics"), /^flaprace_input_too_late_total 0$/m);
});

test("a tab that is busy for a while keeps its player", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const browser = await rig.browser();
  const first = await Tab.open(browser, server.url);
  await first.scene("menu");
  await first.page.evaluate(() =>
    setTimeout(() => {
      const end = Date.now() + 4000;
      while (Date.now() < end) {
        // as in a very slow frame
      }
    }),
  );
  await (await Tab.open(browser, server.url)).shows(/second/);
  assert.equal(await first.page.$eval("#problem", (problem) => problem.textContent), "");
});

test("a phone opens a desktop's run as a challenge, flies it with one tap, and is still on it after a reload", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server("--rank-automatic");
  const flags = ["--quick", "--mode", "daily", "--skill", "0", "--races", "1", "--name", "Desk"];
  assert.equal(await rig.desktop("--connect", server.address, ...flags).exited, 0);
  const [{ run }] = (await server.get("/api/leaderboard?mode=daily")).entries;
  const tab = await Tab.open(await rig.browser(), `${server.url}/c/${run}`);
  await tab.shows(/^text Can you beat Desk/);
  await tab.press("Race it");
  await tab.shows(/ Try again$/);
  await tab.reload();
  await tab.shows(/^text Your best try is/);
  assert.equal((await server.get("/api/leaderboard?mode=daily")).entries.length, 1);
  assert.deepEqual(tab.errors, []);
});

test("the first visit fetches under 1.2 MB, the next only the page, and sound starts with a tap", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const tab = await Tab.open(await rig.browser(), server.url, PHONE, (page) =>
    page.evaluateOnNewDocument(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () {
        window.loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
        start.call(this);
      };
    }),
  );
  await tab.scene("menu");
  const first = await tab.bytesFetched();
  assert.ok(first > 500_000 && first <= 1_200_000, `${first} bytes`);
  await tab.press("Settings");
  await tab.until(() => tab.page.evaluate(() => window.loudest > 0.01));

  await tab.page.goto("about:blank");
  tab.frame = [];
  await tab.page.goto(`${server.url}/?transcript=1`);
  await tab.scene("menu");
  assert.ok((await tab.bytesFetched()) < 5000);
});

for (const drawing of ["webgl", "software"]) {
  test(`the picture fills the page, drawn by ${drawing}`, async (t) => {
    const rig = new Rig(t);
    const tab = await Tab.open(await rig.browser({ drawing }), (await rig.server()).url);
    await tab.scene("menu");
    const { width, height } = PHONE;
    const corner = { x: width / 2, y: height / 2, width: width / 2, height: height / 2 };
    await tab.until(async () => (await tab.page.screenshot({ clip: corner })).length > 20_000); // a blank one is a tenth of that
    assert.deepEqual(tab.errors, []);
  });
}

test("a link that cannot work says why", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const browser = await rig.browser();
  await (await Tab.open(browser, `${server.url}/r/ZZZZZZ`)).shows(/^text There is no room with/);

  const { page } = await Tab.open(browser, `${server.url}/?name=${"<b>".repeat(10)}`);
  assert.match(await until(() => page.$eval("#problem", (problem) => problem.textContent)), /name/);

  // A tab that has stopped holds no player: the next is the second, beside the first, and not the third.
  const next = await Tab.open(browser, server.url);
  await next.shows(/second/);
  assert.equal(await next.page.evaluate(() => history.state.copy), 2);
});
