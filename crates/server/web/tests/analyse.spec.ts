import { expect } from "@playwright/test";
import { test } from "./app";

test("a review marks the blunder, which can then be practised", async ({ app, page }) => {
  await app.pasteGames("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
  await app.press("Review the game");
  await expect(app.moves.nth(5)).toContainText("Nf6??");
  await page.reload();
  const black = page.getByRole("group", { name: "Black's figures" });
  await expect(black).toContainText(/\d+% accuracy/);
  await black.getByRole("button", { name: "Practise mistakes" }).click();
  await app.type("a6");
  await app.heading("a6 is not it");
  await app.type("g6");
  await app.heading("g6 is good!");
});

test("variations and comments are kept, undone and redone", async ({ app, page }) => {
  await app.open("analyse/new");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await app.press(/^e4 \d+%/);
  await expect(app.moves).toHaveText(["e4"]);
  await page.keyboard.press("ArrowLeft");
  await app.type("d4");
  await app.pick("Notes");
  await app.fill("Comment on 1. d4", "Solid");
  await app.press("Good");
  await expect(app.moves).toHaveText(["e4", "1. d4!"]);
  await app.press("Undo");
  await expect(app.moves).toHaveText(["e4", "1. d4"]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(app.moves).toHaveText(["e4"]);
  await page.keyboard.press("Control+Shift+z");
  await page.keyboard.press("Control+y");
  await expect(page.locator(".variation")).toHaveText("1. d4 Solid");
  await app.press("Redo");
  await expect(page.getByRole("button", { name: "Redo" })).toBeDisabled();
  await page.reload();
  await expect(page.locator(".variation")).toHaveText("1. d4! Solid");
  expect(await app.exported()).toEqual([]);
});

test("a comment outlasts a reload in the middle of a word, leaving, and a server that is gone", async ({
  app,
  page,
}) => {
  const comment = page.locator(".comment");
  const typeOn = async (text: string) => {
    await app.pick("Notes");
    await page.getByLabel("Comment on the game").press("End");
    await page.keyboard.type(text);
  };
  await app.open("analyse/new");
  await typeOn("One");
  await page.reload();
  await expect(comment).toHaveText("One");
  await typeOn(" two");
  await app.open("library");
  await page.getByRole("link", { name: "A position" }).click();
  await expect(comment).toHaveText("One two");
  await app.kill();
  await typeOn(" three");
  await app.sees("Your games are saved");
  await app.start();
  await page.reload();
  await expect(comment).toHaveText("One two three");
});

test("two tabs' comments on one move are both kept", async ({ app, page }) => {
  await app.pasteGames("1. e4 *");
  await app.pick("Notes");
  const other = await app.secondTab();
  await other.pick("Notes");
  await app.fill("Comment on the game", "Mine ");
  await expect(page.locator(".comment")).toHaveText("Mine");
  await expect(page.getByLabel("Comment on the game")).toHaveValue("Mine ");
  await other.fill("Comment on the game", "Yours");
  await expect(other.page.locator(".comment")).toHaveText("Mine Yours");
});

test("exploring changes a game only when it is saved, and a discard can be undone", async ({ app }) => {
  await app.pasteGames("1. e4 e5 *");
  await app.type("d4");
  await app.press("Discard");
  await expect(app.moves).toHaveText(["e4", "e5"]);
  await app.press("Undo");
  await expect(app.moves).toHaveText(["e4", "1. d4", "e5"]);
  expect(await app.exported()).toEqual(["1. e4 e5 *"]);
  await app.press("Save");
  await app.sees("Saved in your library");
  expect(await app.exported()).toEqual(["1. e4 (1. d4) 1... e5 *"]);
});

test("the editor keeps every right while a piece is lifted and put back, and through a reload", async ({
  app,
  page,
}) => {
  for (const [variant, fen, from, to] of [
    ["chess", "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12", "e1", "e2"],
    ["chess", "r3k2r/8/8/8/8/8/8/R3K2R b Kq - 3 9", "a8", "a7"],
    ["chess960", "1rk3r1/8/8/8/8/8/8/1RK2RR1 w FQkq - 0 1", "f1", "f2"],
  ] as const) {
    await app.open("library");
    await app.open(`editor/${variant}/${encodeURIComponent(fen)}`);
    await app.sees("This position can be played");
    await app.drag(from, to);
    await app.sees("Dropped the castling right");
    await page.reload();
    await app.sees("Dropped the castling right");
    await app.drag(to, from);
    await expect(page.getByLabel("FEN")).toHaveValue(fen);
    await app.press("Analyse");
    await expect(page).toHaveURL(`${app.url}#/analyse/new/${variant}/${encodeURIComponent(fen)}`);
  }
});

test("the editor explains an illegal position, and leaves the game alone", async ({ app, page }) => {
  await app.pasteGames("1. d4 d5 *");
  await app.press("Edit position");
  await app.press("Clear");
  await app.sees("White has no king");
  await app.press("Cancel");
  await expect(app.moves).toHaveText(["d4", "d5"]);

  await app.press("Edit position");
  await app.press("Clear");
  for (const [piece, square] of [
    ["White king", "g6"],
    ["Black king", "g8"],
  ] as const) {
    await app.press(piece);
    await app.click(square);
  }
  await expect(page.getByLabel("FEN")).toHaveValue(/^6k1\/8\/6K1/);
  await app.sees("Neither side has enough left to win");
  await page.getByRole("button", { name: "White rook" }).hover();
  await app.dropOn("a8");
  await app.sees("Black is in check, but it is White's move");
  await expect(page.getByRole("button", { name: "Analyse" })).toBeDisabled();
  await page.getByRole("button", { name: "Move pieces" }).first().click();
  await app.drag("a8", "a1");
  await expect(page.getByLabel("FEN")).toHaveValue("6k1/8/6K1/8/8/8/8/R7 w - - 0 1");
  await app.sees("This position can be played");
  await app.press("Analyse");
  await app.press("#1 1. Ra8#");
  await app.sees("The game is over: 1–0");
  await app.open("library");
  await app.sees("of 1 game");
  await expect(page.getByRole("navigation", { name: "Unsaved analysis" })).toHaveText("1. Ra8#");
});
