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

test("variations and comments are saved, and undone", async ({ app, page }) => {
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
  await page.reload();
  await expect(page.locator(".variation")).toHaveText("1. d4 Solid");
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
  await app.sees("This position can be played");
  await page.getByRole("button", { name: "White rook" }).hover();
  await app.dropOn("a8");
  await app.sees("Black is in check, but it is White's move");
  await expect(page.getByRole("button", { name: "Analyse" })).toBeDisabled();
  await page.getByRole("button", { name: "Move pieces" }).first().click();
  await app.drag("a8", "a1");
  await expect(page.getByLabel("FEN")).toHaveValue("6k1/8/6K1/8/8/8/8/R7 w - - 0 1");
  await app.press("Analyse");
  await app.press("#1 1. Ra8#");
  await app.sees("The game is over: 1–0");
  await app.open("library");
  await app.sees("of 2 games");
});
