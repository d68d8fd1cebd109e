// phone.js INVITE: opens it as a phone, prints "raced" after the race, and ends once it has been banned.
import { test } from "node:test";
import { Rig, Tab } from "../browser/harness.js";

test("a phone races over HTTPS", async (context) => {
  const browser = await new Rig(context).browser({ acceptInsecureCerts: true }); // Caddy signed its own
  const tab = await Tab.open(browser, process.argv[2]);
  await tab.scene("race");
  await tab.scene("results");
  console.log("raced");
  await tab.shows(/too quick/);
});
