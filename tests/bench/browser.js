// The processor time of the page's script in Chromium as a phone: from the link to a solo race, and in a race of 200.
// Prints one JSON object, for scripts/bench.sh.
import { setTimeout } from "node:timers/promises";
import { Rig, Tab } from "../browser/harness.js";

const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** The milliseconds of each trace event of that name while `work` runs. */
async function trace(page, name, work) {
  await page.tracing.start({ categories: ["devtools.timeline"] });
  await work();
  const events = JSON.parse(new TextDecoder().decode(await page.tracing.stop())).traceEvents;
  const { pid, tid } = events.find((event) => event.name === "FireAnimationFrame");
  const own = events.filter((event) => event.name === name && event.pid === pid && event.tid === tid && event.tdur);
  return own.map((event) => event.tdur / 1000);
}

function sumUp(times) {
  times.sort((a, b) => a - b);
  return { frames: times.length, median: times[times.length >> 1], longest: times.at(-1), over_50: times.filter((ms) => ms > 50).length };
}

let end;
const rig = new Rig({ after: (undo) => (end = undo) });
try {
  const server = await rig.server("--quick-size", "200", "--quick-birds", "200");
  const browser = await rig.browser({ drawing: "webgl-unseen" });
  const tab = await Tab.open(browser, server.url, PHONE);
  const { page } = tab;
  const more = await tab.locate("More");
  await tab.press("More");
  const solo = await tab.locate("Solo");
  const bytes = await tab.bytesFetched();

  // Without the transcript from here on, as it is a cost of its own.
  await page.goto(server.url);
  await page.waitForSelector("#cover", { hidden: true });
  const loading = await trace(page, "FunctionCall", async () => {
    await setTimeout(4000); // the logo
    await page.touchscreen.tap(...more);
    await setTimeout(500);
    await page.touchscreen.tap(...solo);
    await setTimeout(6000);
    await page.setViewport({ ...PHONE, width: PHONE.height, height: PHONE.width });
    await setTimeout(3000);
  });

  await page.goto(`${server.url}/?autopilot=1`);
  await page.evaluate(() => history.replaceState({ quick: true }, "")); // as in quick play
  await page.reload();
  await setTimeout(12000); // the wait for company, and the countdown
  const crowd = await trace(page, "FireAnimationFrame", () => setTimeout(10000));
  console.log(JSON.stringify({ bytes, loading: sumUp(loading), crowd: sumUp(crowd) }));
} finally {
  await end();
}
