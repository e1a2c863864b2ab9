import { expect } from "@playwright/test";
import { type App, test } from "./app";

async function addPupil(app: App, name: string) {
  await app.press("New profile");
  await app.fill("Name", name);
  await app.press("Add");
  await expect(pupilOf(app)).toContainText(name);
}

const pupilOf = ({ page }: App) => page.getByRole("navigation", { name: "Profiles" }).locator("[aria-current]");

test("a missed puzzle is repeated after a restart", async ({ app, page }) => {
  await app.open("train");
  await addPupil(app, "Ada");
  const pgn = '[Site "Mate in 2"] [FEN "1r4k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1"] 1. Re8+ Rxe8 2. Rxe8# 1-0';
  await app.sendFile("Load a set (PGN or CSV)", "monday.pgn", pgn);
  await app.sees("Checked 1 puzzle: none flawed");
  await app.press("Close");
  await expect(page.getByLabel("Set", { exact: true }).locator(":checked")).toHaveText("monday (1)");
  await app.press(/^In order/);
  await app.heading("White to play and mate in 2");
  await app.click("e1", "b1");
  await app.sees(/^Black.s rook takes your rook on b1|^Black plays Rxb1/);
  await expect(app.board).toHaveAccessibleName(/Black: .*rook b1/);
  await app.press("Try again");
  await expect(app.board).toHaveAccessibleName(/Black: rook b8/);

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

test("a coach's position is checked before it joins a set", async ({ app, page }) => {
  await app.open("editor");
  await app.sees("This position can be played");
  await app.fill("FEN", "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1");
  await expect(app.board).toHaveAccessibleName(/rook f1/);
  await app.press("Add to a puzzle set");
  await app.choose("Task", "Mate in 1");
  await app.press("Solve, check and add");
  await app.sees(/^Not added/);
  await app.choose("Task", "Mate in 2");
  await page.getByLabel("Set", { exact: true }).press("Enter");
  await app.sees(/^Added/);
});

test("the coach is shown a set's flaw, and the pupil is not told that it is right", async ({ app, page }) => {
  await app.open("train");
  await addPupil(app, "Ada");
  const pgn = '[Event "Mate in 1"] [FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"] 1. Ra7 *';
  await app.sendFile("Load a set (PGN or CSV)", "typo.pgn", pgn);
  await expect(page.getByRole("dialog")).toContainText(/fails: 1\. Ra7 .* mate in 1 by 1\. Ra8#/);
  await app.press("Close");
  await app.sees("Checked 1 puzzle: 1 flawed");
  await app.press(/^In order/);
  await app.heading("White to play and mate in 1");
  await app.type("Ra7");
  await app.heading("Good, but there is better");
});

test("a tab stays with its pupil, whatever another tab or an earlier sitting chose", async ({ app, page }) => {
  await app.open("train");
  await addPupil(app, "Ada");
  const other = await app.secondTab();
  await addPupil(other, "Bo");
  await app.open("library");
  await app.open("train");
  await expect(pupilOf(app)).toContainText("Ada");

  await app.press(/^In order/);
  await app.press("Back to training");
  await page.getByRole("link", { name: "Bo" }).click();
  await expect(pupilOf(app)).toContainText("Bo");
  await app.press(/^In order/);
  await app.heading(/to play and/);
  // Back in the browser's history, to Ada's sitting.
  await page.evaluate(() => history.go(-3));
  await expect(page).toHaveURL(/train\/1\/puzzles$/);
  await expect(pupilOf(app)).toContainText("Ada");

  await other.press("Delete the profile");
  await other.press("Delete");
  await expect(other.page.getByRole("link", { name: "Bo" })).toHaveCount(0);
  await expect(pupilOf(other)).toHaveCount(0);
});
