// What gets in the way only when the app is used every day.
import { readFileSync } from "node:fs";
import { type Locator, expect } from "@playwright/test";
import { PROGRAM, test } from "./app";

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("it is not shown");
  return { ...box, right: box.x + box.width, bottom: box.y + box.height };
}

test("a premove is played when the computer has moved, with a sound, and an illegal one is dropped", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    OscillatorNode.prototype.start = () => void (document.body.dataset.sounded = "yes");
    OscillatorNode.prototype.stop = () => undefined;
  });
  await app.newGame("Computer", () => app.choose("Time", "Until stopped"));
  await app.drag("a2", "a3");
  await app.heading("Thinking until you say");
  await app.drag("h2", "h3");
  await app.press("Move now");
  await expect(app.moves.nth(2)).toHaveText("h3");
  await expect(page.locator("body")).toHaveAttribute("data-sounded", "yes");
  await app.heading("Thinking until you say");
  await app.drag("d1", "d4");
  await app.press("Move now");
  await app.heading("Your move");
  await expect(app.moves).toHaveCount(4);
  await expect(page.locator("square.current-premove:visible, .toast")).toHaveCount(0);
});

test("the form starts no game on an illegal drag, outlasts the editor, and does without an engine that is gone", async ({
  app,
  page,
}) => {
  await app.kill();
  await app.start("--engine", PROGRAM);
  const chooseOutside = () => page.getByLabel("Engine", { exact: true }).selectOption({ index: 1 });
  await Promise.all([page.waitForResponse("**/call/settings/write*"), app.newGame("Computer", chooseOutside)]);
  await app.kill();
  await app.start();
  await app.open("play/new");
  await page.reload();
  await app.choose("Time", "Fixed depth");
  await app.drag("e2", "e5");
  await app.sees("That move is not legal");
  await app.press("Set up a position");
  await app.sees("This position can be played.");
  await app.press("Play");
  await expect(page.getByLabel("Depth, in plies")).toBeVisible();
  await app.press("Start the game");
  await app.heading("Your move");
  expect(await app.exported()).toHaveLength(2);
});

test("two people are asked before one of them resigns or is replaced", async ({ app }) => {
  await app.newGame("Friend");
  await app.press("Switch sides");
  await app.press("Cancel");
  await app.press("Resign");
  await app.heading("Does Player resign?");
  await app.press("I resign");
  await app.heading("Black wins");
});

test("the board and both clocks are whole and uncovered, on a laptop and on a phone both ways up", async ({
  app,
  page,
}) => {
  await app.newGame("Friend", () => app.choose("Time", "Clock with increment"));
  for (const [width, height] of [
    [1366, 650],
    [390, 750],
    [750, 340],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const screen of ["play/new", "analyse/new", "editor", "play"]) {
      await app.open(screen);
      await expect(app.board).toBeInViewport({ ratio: 1 });
    }
    await app.type("Ke5");
    const message = await boxOf(page.locator(".toast"));
    for (const clock of await page.getByRole("timer").all()) {
      await expect(clock).toBeInViewport({ ratio: 1 });
      const box = await boxOf(clock);
      expect(
        box.right <= message.x || box.x >= message.right || box.bottom <= message.y || box.y >= message.bottom,
      ).toBe(true);
    }
  }
});

test("the editor keeps its position through Back", async ({ app, page }) => {
  await app.open("editor");
  await app.sees("This position can be played.");
  await app.drag("e2", "e4");
  await app.press("Analyse");
  await app.sees("Analysis board");
  await page.goBack();
  await expect(page.getByLabel("FEN")).toHaveValue(/^rnbqkbnr\/pppppppp\/8\/8\/4P3/);
});

test("a pasted game keeps its undo when the page is left, and its keys after a click on a control", async ({
  app,
  page,
}) => {
  await app.open("analyse/new");
  await app.press("Paste");
  await app.fill("PGN or FEN", "1. e4 e5 2. Nf3 *");
  await app.press("Open");
  await expect(app.moves).toHaveCount(3);
  await app.pick("Notes");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("switch", { name: "Engine" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".move[aria-current]")).toHaveText("e5");
  await expect(page.getByRole("radio", { name: "Notes" })).toBeChecked();
  await app.type("f4");
  await expect(app.moves).toHaveCount(4);
  await app.open("library");
  await app.sees("Collections");
  await app.open("analyse");
  await app.press("Undo");
  await expect(app.moves).toHaveCount(3);
});

test("a restore says where the old library is kept", async ({ app, page }) => {
  await app.open("library");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Export")]);
  await app.sendFile("Restore", "my.sqlite", readFileSync(await download.path()));
  await page.getByRole("dialog").getByRole("button", { name: "Restore" }).click();
  await app.sees(/is kept as .*before-restore-1\.sqlite/);
});
