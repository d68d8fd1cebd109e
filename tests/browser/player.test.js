// What a browser keeps of its player, and how they move to another device.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, Rig, Tab, until } from "./harness.js";

async function openIdentity(tab) {
  await tab.press("Settings");
  await tab.press("Identity.*");
  return (await tab.shows(/^text .*(#\w{6})$/))[1];
}

async function chooseSurvival(tab) {
  await tab.press("\\w+ · Classic");
  await tab.press("Survival");
  await tab.press("Done");
}

test("a typed name, the key and a solo run outlast the browser", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const profile = rig.folder();
  const name = "Zoë שלום 🐦";
  const before = await rig.browser({ profile });
  let tab = await Tab.open(before, server.url);

  await tab.press("[A-Z][a-z]+ [A-Z][a-z]+");
  await tab.scene("wardrobe");
  await tab.press("[A-Z][a-z]+ [A-Z][a-z]+");
  await tab.page.waitForSelector("#field:focus");
  await tab.page.$eval("#field", (field) => field.select());
  await tab.page.keyboard.type(`${name}\n`);
  await tab.scene("wardrobe");
  await tab.press("Done");
  await tab.press("More");
  await tab.press("Practice");
  await tab.press("Pause");
  await tab.press("Leave.*");
  await chooseSurvival(tab);
  await tab.press("More");
  await tab.press("Solo");
  await tab.shows(/^text Saved\. It counts/);
  await tab.press("Leave|Menu");
  const tag = await openIdentity(tab);
  assert.deepEqual(tab.errors, []);
  await before.close();

  tab = await Tab.open(await rig.browser({ profile }), server.url);
  await tab.locate("Survival · Classic");
  await tab.press("Leaderboards");
  await tab.press("Show solo");
  await tab.shows(new RegExp(`^text ${name}`));
  await tab.press("Back");
  assert.equal(await openIdentity(tab), tag);
});

test("a key moves from the desktop to a phone and back, and never to the server", async (t) => {
  const rig = new Rig(t);
  const server = await rig.server();
  const folder = rig.folder();
  const file = join(folder, "me.key");
  const desktop = rig.run(join(process.env.BIN, "flaprace"), ["identity", "export", file, "--data-dir", folder]);
  const [tag] = await desktop.says(/#\w+/);
  const secret = readFileSync(file, "utf8").trim();

  const requests = [];
  const browser = await rig.browser({ downloadBehavior: { policy: "allow", downloadPath: folder } });
  const tab = await Tab.open(browser, server.url, PHONE, (page) => page.on("request", (sent) => requests.push(sent.url())));
  const own = await openIdentity(tab);
  await tab.press("Enter a key");
  await tab.page.waitForSelector("#field:focus");
  await tab.page.keyboard.sendCharacter(secret);
  await tab.page.keyboard.press("Enter");
  await tab.press("Import");
  await tab.shows(new RegExp(`^text .*${tag}$`));

  await browser.defaultBrowserContext().overridePermissions(server.url, ["clipboard-read"]);
  await tab.press("Copy key");
  await tab.until(async () => (await tab.page.evaluate(() => navigator.clipboard.readText())) === secret);
  await tab.press("Download as a file");
  const downloaded = join(folder, `flaprace-${tag.slice(1)}.key`);
  await until(() => existsSync(downloaded));
  assert.equal(readFileSync(downloaded, "utf8").trim(), secret);

  await tab.press("Enter a key");
  await tab.page.waitForSelector("#field:focus");
  await tab.page.keyboard.type(`identity-${own.slice(1)}.key\n`);
  await tab.press("Import");
  await tab.shows(new RegExp(`^text .*${own}$`));
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press("Choose a file")]);
  await chooser.accept([downloaded]);
  await tab.shows(new RegExp(`^text ${tag}$`));
  assert.ok(![...requests, tab.page.url()].join().includes(secret.slice(-16)));
});

test("a player's data is downloaded, and the file's removal is no failure to store", async (t) => {
  const rig = new Rig(t);
  const folder = rig.folder();
  const said = [];
  const browser = await rig.browser({ downloadBehavior: { policy: "allow", downloadPath: folder } });
  const tab = await Tab.open(browser, (await rig.server()).url, PHONE, (page) => page.on("console", (line) => said.push(line.text())));
  for (const label of ["More", "Profile", "Your data", "Download my data"]) {
    await tab.press(label);
  }
  const name = await until(() => readdirSync(folder).find((file) => file.endsWith(".json")));
  for (const scene of ["profile", "more", "menu"]) {
    await tab.press("Back");
    await tab.scene(scene);
  }
  assert.equal(JSON.parse(readFileSync(join(folder, name), "utf8")).tag, await openIdentity(tab));
  assert.doesNotMatch(said.join(" "), /not keeping/);
});

test("with its storage blocked the game still runs, and says that it keeps nothing", async (t) => {
  const rig = new Rig(t);
  const tab = await Tab.open(await rig.browser(), (await rig.server()).url, PHONE, (page) =>
    page.evaluateOnNewDocument(() => {
      indexedDB.open = () => {
        throw new DOMException("blocked", "SecurityError");
      };
    }),
  );
  await tab.shows(/not keeping/);
  await tab.press("More");
  await tab.press("Solo");
  await tab.scene("race");
});
