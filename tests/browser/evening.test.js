// A game night: a host on a phone, a guest in a computer's browser, and two friends with the desktop game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Rig, Tab } from "./harness.js";

const OTHER_MODES = "Sprint|Feast|Maze|Daily"; // Survival is over soonest
const GO_ON = "Ready!|Next round|New series|New cup|Rematch|I'm back";

const widgets = (tab) => tab.frame.flatMap((line) => line.match(/^(?:widget|focus) (?:\d+ ){4}(.*)/)?.[1] ?? []);

async function change(tab, label) {
  await tab.locate(label);
  const before = widgets(tab).join();
  await tab.press(label);
  await tab.until(() => widgets(tab).join() !== before);
}

/** Presses choices until none of them reads so. */
async function skip(tab, unwanted) {
  while (widgets(tab).some((label) => new RegExp(`^(?:${unwanted})$`).test(label))) {
    await change(tab, unwanted);
  }
}

/** On a phone the settings are behind the button that names the next race. */
async function steer(host, choose) {
  if (host.find(/^scene results$/)) {
    await host.press("Room");
  }
  await host.scene("lobby");
  await host.press(".* · .* · .*");
  await host.locate("Format: .*");
  await choose();
  await change(host, "Done");
}

/** Nobody in a browser flaps, so the desktops win, and the others are offered Practice. */
async function race(...tabs) {
  for (const tab of tabs) {
    await tab.press(GO_ON);
    if ((await tab.shows(/^scene (lobby|race|offer)$/))[1] === "offer") {
      await tab.press("No, race again");
    }
  }
  await Promise.all(tabs.map((tab) => tab.scene("race")));
  await Promise.all(tabs.map((tab) => tab.scene("results")));
}

test("an evening: a playlist, a late joiner, a cup, teams, a host who leaves, a restart and a challenge", async (t) => {
  const rig = new Rig(t);
  // The game offers no link to a loopback address, so the server claims another. Nobody goes to it.
  let server = await rig.server("--workers", "2", "--rank-automatic", "--public-url", "https://race.example");
  const host = await Tab.open(await rig.browser(), `${server.url}/?name=Hana`);
  await host.press("Play with friends");
  const [, code] = await host.shows(/^text Room (\w+)$/);
  const link = `${server.url}/r/${code}`;

  // A playlist. The pause keeps the desktops, which are always ready, from starting without the others.
  await steer(host, async () => {
    await change(host, "No pause");
    await skip(host, OTHER_MODES);
    await change(host, "Format: One mode");
    await change(host, "Edit the playlist");
    await change(host, "Remove");
    await skip(host, OTHER_MODES);
    await change(host, "Classic");
    await skip(host, "Cruise");
    await change(host, "Done");
  });
  const guest = await Tab.open(await rig.browser(), `${link}?name=Lou`, DESKTOP);
  await guest.shows(/^text Next: Survival · Wild/);
  const join = (name) => rig.desktop(link, "--name", name, "--skill", "10");
  const desktops = [join("Dov")];
  await host.shows(/^text 3 here, 1 ready/);
  await race(guest, host);
  await host.shows(/Round 1 of 2$/);
  await host.shows(/^text Survival · Classic · Playlist$/);

  desktops.push(join("Dee")); // who comes late
  await desktops[1].says(/^Room /);
  await race(guest, host);
  await guest.locate("New series");
  await guest.shows(/^text Dee$/);

  // A cup, in which those who are knocked out watch the rest.
  await Promise.all([
    steer(host, () => skip(host, "Format: (?!Knockout cup).*")),
    guest.shows(/^text The host changed the race: Survival · Classic · Knockout cup/),
  ]);
  do {
    await race(guest, host);
  } while (!host.find(/^text New cup$/));
  await guest.shows(/^text won$/);

  await Promise.all([
    steer(host, () => change(host, "Format: Knockout cup").then(() => change(host, "No teams"))),
    guest.shows(/^text The host changed the race: .* 2 teams/),
  ]);
  await race(guest, host);
  await guest.shows(/^text The teams$/);

  // The host leaves, and then the server restarts. Everyone finds the same room again.
  await host.press("Leave");
  await host.press("Leave the room");
  await host.scene("menu");
  await guest.press("Room");
  await guest.shows(/^text #\w+ · you · host$/);
  server = await server.restarted();
  await Promise.all(desktops.map((desktop) => desktop.says(new RegExp(`Room ${code}:[^]*Room ${code}:`))));
  await host.press("Rejoin.*");
  do {
    await race(host, guest); // the desktops may have been back first, and have started without them
  } while (!guest.find(/^text Score$/));
  await guest.shows(/^text The teams$/);
  await guest.shows(/^text Hana$/);

  // A challenge, which a stranger beats.
  await guest.shows(/^text Saved/);
  await guest.press("Challenge");
  const [, path] = await guest.shows(/^text https:\/\/race\.example(\/c\/\d+)/);
  rig.desktop(server.url + path, "--name", "Sam", "--skill", "10");
  await guest.shows(/^text Sam beat your Survival challenge/);
  const { entries } = await server.get("/api/leaderboard?mode=survival");
  assert.deepEqual(entries.map(({ name }) => name).filter((name) => /Dov|Dee|Sam/.test(name)).sort(), ["Dee", "Dov"]);
});
