import { expect } from "@playwright/test";
import { test } from "./app";

test("a missed puzzle is repeated after a restart", async ({ app, page }) => {
  await app.open("train");
  await app.press("New profile");
  await app.fill("Name", "Ada");
  await app.press("Add");
  const pgn = '[Site "Mate in 2"] [FEN "1r4k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1"] 1. Re8+ Rxe8 2. Rxe8# 1-0';
  await app.sendFile("Load a set (PGN or CSV)", "monday.pgn", pgn);
  await expect(page.getByLabel("Set", { exact: true }).locator(":checked")).toHaveText("monday (1)");
  await app.press(/^In order/);
  await app.heading("White to play and mate in 2");
  await app.click("e2", "b2");
  await app.sees("Black answers Rb2 with");

  await app.kill();
  await app.start();
  await page.reload();
  await app.press("Repeat the ones I missed 1 puzzle");
  await app.heading("White to play and mate in 2");
  await app.drag("e2", "e8");
  await expect(app.board).toHaveAccessibleName(/Black: rook e8/);
  await app.click("e1", "e8");
  await app.heading("Solved!");
  await app.press("Next puzzle");
  await app.press("Back to training");
  await expect(page.getByRole("button", { name: "Repeat the ones I missed 0 puzzles" })).toBeDisabled();
  await expect(page.getByRole("region", { name: "Progress" })).toContainText("10Points");
});

test("a coach's position is checked before it joins a set", async ({ app }) => {
  await app.open("editor");
  await app.sees("This position can be played");
  await app.fill("FEN", "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1");
  await expect(app.board).toHaveAccessibleName(/rook f1/);
  await app.press("Add to a puzzle set");
  await app.choose("Task", "Mate in 1");
  await app.press("Solve, check and add");
  await app.sees(/^Not added/);
  await app.choose("Task", "Mate in 2");
  await app.press("Solve, check and add");
  await app.sees(/^Added/);
});
