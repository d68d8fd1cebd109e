// The script time of each frame in Chromium as a phone: from the link to a solo race, and in a race of 200.
// Prints one JSON object, for scripts/bench.sh.
import { setTimeout } from "node:timers/promises";
import { Rig, Tab } from "../browser/harness.js";

const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

function timeFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (frame) =>
    request(() => {
      const began = performance.now();
      frame();
      window.frameTimes.push(performance.now() - began);
    });
}

async function takeTimes(page) {
  const times = (await page.evaluate(() => window.frameTimes.splice(0))).sort((a, b) => a - b);
  return { frames: times.length, median: times[times.length >> 1], longest: times.at(-1), over_50: times.filter((ms) => ms > 50).length };
}

let end;
const rig = new Rig({ after: (undo) => (end = undo) });
try {
  const server = await rig.server("--quick-size", "200", "--quick-birds", "200");
  const browser = await rig.browser();
  const tab = await Tab.open(browser, server.url, PHONE, (page) => page.evaluateOnNewDocument(timeFrames));
  await tab.press("Solo");
  await tab.scene("race");
  await setTimeout(5000);
  const loading = await takeTimes(tab.page);

  // Without the transcript, which is a cost of its own. The state is that of a reload in quick play.
  await tab.page.goto(`${server.url}/?autopilot=1`);
  await tab.page.evaluate(() => history.replaceState({ quick: true }, ""));
  await tab.page.reload();
  await setTimeout(12000); // the wait for company, and the countdown
  await takeTimes(tab.page);
  await setTimeout(10000);
  console.log(JSON.stringify({ loading, crowd: await takeTimes(tab.page) }));
} finally {
  await end();
}
