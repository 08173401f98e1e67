import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, HOME_NETWORK, launch, PHONE, Player, until } from "./player.js";
import { Folder } from "./programs.js";

const PASSWORD = "open sesame";
const TITLE = "<b>Keep Out";
const PAD = { a: 0, rightTrigger: 7, down: 13 };
let browser, folder;

/** A corridor where one kill wins, and a short game of a mode that is made of triggers. */
before(async () => {
  [browser, folder] = [await launch(), new Folder()];
  folder.studio("new", "p.arena", "--empty");
  folder.put("game-title", { name: TITLE, tagline: "Two doors and no way round" });
  folder.put("map", { name: "Corridor", width: 8, height: 1, terrain: [".".repeat(8)] });
  for (const [name, team, x] of [["West", 1, 0.5], ["East", 2, 7.5]]) {
    folder.put("marker", { name, map: "Corridor", kind: "spawn", team, at: [x, 0.5] });
  }
  const overrides = { team_size: 1, "warm_up.time": 0, results_time: 600, win: { type: "reach", count: 1 } };
  Object.assign(overrides, { "prizes.taking_part.xp": 10, "fair_play.idle_after": 0 });
  folder.put("arena", { name: "Duel", map: "Corridor", mode: "Team Deathmatch", overrides });
  folder.put("map", { name: "Yard", width: 24, height: 16, terrain: Array(16).fill(".".repeat(24)) });
  folder.studio("add-arena", "p.arena", "--map", "Yard", "--mode", "Infection", "--name", "Outbreak", "--place");
  const outbreak = folder.studio("get", "p.arena", "arena", "Outbreak");
  const answers = [{ question: "Head start", value: 1 }, { question: "Survivors must last", value: 10 }];
  folder.put("arena", { ...outbreak, overrides: { "warm_up.time": 0, results_time: 600, answers } });
});

after(async () => {
  await browser.close();
  await folder.close();
});

const sends = (player, what, fits) => {
  const since = player.inputs.length;
  return until(() => what, () => player.inputs.slice(since).some(fits));
};

test("two friends meet by an invite link, play by keyboard and by touch, and are paid", async () => {
  const relay = await folder.relay(await folder.serve("--password", PASSWORD));
  const page = `http://${HOME_NETWORK}:${relay.port}/`;
  const ada = await Player.open(browser, DESKTOP, `${page}#password=${encodeURIComponent(PASSWORD)}`);
  await ada.enter("Your name", "Ada");
  await ada.sees("Two doors");
  await ada.picture("desktop-browser");
  assert.deepEqual([ada.page.url(), await ada.page.title()], [page, TITLE]);
  await ada.press("Host a game");
  await ada.press("Join Blue");
  await ada.page.evaluate(() => addEventListener("copy", ({ target }) => (globalThis.copied = target.value), true));
  await ada.press("Copy the link");
  const invite = await ada.page.evaluate(() => globalThis.copied);
  assert.equal(invite, await ada.sees("#game="));

  const bo = await Player.open(browser, PHONE, invite);
  await bo.sees("Your name");
  await bo.picture("phone-name");
  await bo.enter("Your name", "<i>Bo");
  await bo.sees("Ada starts it");
  await bo.enter("Chat", "<img src=x onerror=alert(1)>");
  await ada.sees("<i>Bo: <img src=x");
  await Promise.all([ada.picture("desktop-lobby"), bo.picture("phone-lobby")]);
  await ada.press("Start");
  await Promise.all([ada.sees("Health"), bo.sees("Health")]);

  // Each backs into their own wall and attacks it, which keeps them apart and in play.
  await bo.drag(1, [150, 200], [45, 0]);
  await bo.drag(2, [620, 200], [45, 0]);
  await sends(bo, "two thumbs", ({ movement, aim, buttons }) => movement[0] > 0.9 && aim[0] > 0 && buttons.attack);
  await bo.picture("phone-match");
  const backAway = async () => {
    await ada.sees("Health");
    await ada.page.keyboard.up("a");
    await ada.page.keyboard.down("a");
    await sends(ada, "a walk", ({ movement }) => movement[0] === -1);
  };
  await backAway();

  await ada.hide(true);
  await until(() => "letting go", () => ada.inputs.at(-1).movement[0] === 0);
  const sent = ada.inputs.length;
  await sleep(2000);
  assert.equal(ada.inputs.length, sent);
  const shown = Date.now();
  await ada.hide(false);
  await backAway();
  assert.ok(ada.inputs.length - sent <= 4 + (Date.now() - shown) / 50, "the inputs that were missed are not made up");

  await ada.page.reload();
  await backAway();
  relay.cut();
  await Promise.all([ada, bo].map((player) => sends(player, "a fresh start", ({ seq }) => seq === 1)));

  await bo.lift();
  await bo.drag(2, [620, 200], [45, 0]);
  await ada.page.mouse.move(1200, 360);
  await ada.page.mouse.down();
  await ada.picture("desktop-match");
  await Promise.all([ada.sees("Ada gets 10 XP"), bo.sees("<i>Bo gets 10 XP")]);
  await bo.picture("phone-results");
  const paid = () => folder.characters().filter(({ character }) => character.xp === 10).length === 2;
  await until(() => JSON.stringify(folder.characters()), paid);

  assert.ok((await ada.page.evaluate(() => globalThis.sounds)) > 0);
  assert.equal(relay.sent.match(/GET \/bundles\//g).length, 2, "each browser fetches the bundle once");
  assert.doesNotMatch(relay.sent.match(/GET [^\r]*|Referer: [^\r]*/gi).join(), /sesame/);
  assert.deepEqual([ada.errors, bo.errors], [[], []]);
  await Promise.all([ada.page.close(), bo.page.close()]);
});

test("an exported folder plays a mode made of triggers from a plain host, with a gamepad, and can go online", async () => {
  const server = await folder.serve("--password", PASSWORD);
  const { files } = folder.studio("export-game", "p.arena", "--for", "web", "--out", "site", "--server", `127.0.0.1:${server}`);
  const port = await folder.host("site", "/some/path/");
  const player = await Player.open(browser, { viewport: { width: 960, height: 540 } }, `http://localhost:${port}/some/path/`);
  await player.sees("Two doors");
  await player.picture("export-menu");
  assert.equal(await player.page.title(), TITLE);
  for (const held of [[PAD.down], [], [PAD.a], []]) await player.hold(held);
  await player.press("Outbreak");
  await player.press("Enter");
  await player.sees("Health");
  await player.hold([PAD.rightTrigger], [0.6, 0.6, -1, 0]);
  await player.sees("Choose on the bar");
  await player.picture("export-match");
  await player.sees("Rematch");
  assert.match(await player.sees("s win"), /^(Survivors|Zombies) win$/);
  await player.hold([]);
  await player.picture("export-results");
  for (const control of ["Leave", "Main menu", "Play online"]) await player.press(control);
  await player.enter("Password", PASSWORD);
  await player.enter("Your name", "Cy");
  await player.sees("Join Queue");
  await player.sees("Two doors");

  const bundle = join(folder.path, "site", files.find((name) => name.endsWith(".arenapack")));
  const result = await player.call("play_out", new Uint8Array(readFileSync(bundle)), "Outbreak", 7);
  assert.deepEqual(JSON.parse(result), folder.runtime("run", bundle, "Outbreak", "--seed", "7"));
  assert.deepEqual(player.errors, []);
  await player.page.close();
});
