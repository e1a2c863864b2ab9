import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./app";

const MARKUP = "<b id=planted onmouseover=alert(1)>Eve</b>";

test("markup in names, tags and comments stays text", async ({ app, page }) => {
  const staysText = async () => {
    await app.sees(MARKUP);
    await expect(page.locator("#planted")).toHaveCount(0);
  };
  await app.newGame("Friend", () => app.fill("Your name", MARKUP));
  await staysText();
  await app.open("library");
  await staysText();
  await app.pasteGames(`[White "${MARKUP}"] [Event "${MARKUP}"] 1. e4 {${MARKUP}} *`);
  await expect(page.locator(".comment")).toHaveText(MARKUP);
  await staysText();
  await app.press("Review the game");
  await page.goto(new URL((await page.getByRole("link", { name: "Report" }).getAttribute("href")) ?? "", app.url).href);
  await staysText();
});

test("a file is opened, searched, and saved again", async ({ app, page }) => {
  await app.open("library");
  await app.sendFile(
    "Open PGN",
    "club.pgn",
    '[White "Tal"] 1. e4 1-0\n[White "Euwe"] 1. d4 0-1\n[White "Bad"] 1. e5 *',
  );
  await app.sees("club.pgn:3: game 3");
  await app.press("Close");
  await page.getByRole("searchbox").fill("euw");
  await app.sees("1–1 of 1 game");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Save as PGN")]);
  expect(download.suggestedFilename()).toBe("club.pgn");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^(\[.*\]\n)+\n1\. d4 0-1\n\n$/);
});

test("settings outlive the server, and every screen fits a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await app.open("settings");
  await Promise.all([page.waitForResponse("**/call/settings/write*"), app.pick("Dark")]);
  await app.kill();
  await app.start();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await app.newGame("Friend");
  for (const [screen, text] of [
    ["play", "Switch sides"],
    ["play/new", "Play against"],
    ["analyse", "Analysis board"],
    ["editor", "Castling"],
    ["library", "Casual game"],
    ["train", "New profile"],
    ["lab", "Fair play"],
    ["settings", "Background"],
  ] as const) {
    await app.open(screen);
    await app.sees(text);
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
      screen,
    ).toBe(0);
  }
});

test("a second tab's engine option joins the first's", async ({ app, page }) => {
  await app.open("settings");
  const other = await app.secondTab();
  for (const tab of [app, other]) await tab.page.getByText("Memory, threads and switches").click();
  for (const [tab, option, value] of [
    [app, "Hash", "48"],
    [other, "Move Overhead", "77"],
  ] as const) {
    await Promise.all([tab.page.waitForResponse("**/call/settings/write*"), tab.fill(option, value)]);
  }
  await page.reload();
  await expect(page.getByLabel("Hash", { exact: true })).toHaveValue("48");
  await expect(page.getByLabel("Move Overhead", { exact: true })).toHaveValue("77");
});

test("repeats are left out and counted", async ({ app }) => {
  const round = '[White "Tal"] [Round "1"] 1. e4 1-0\n[White "Euwe"] [Round "1"] 1. d4 0-1\n';
  await app.open("library");
  await app.sendFile("Open PGN", "round.pgn", round);
  await app.sees("Added 2 games");
  await app.sendFile("Open PGN", "event.pgn", `${round}[White "Tal"] [Round "2"] 1. c4 1-0`);
  await app.heading("Added 1 game, and left out 2 repeats");
});
