import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { test } from "./app";

const TRAP = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1";
const GAMES = [
  `[White "Ann"] [Black "Bob"] [Date "2024.01.05"] ${TRAP}`,
  '[White "Bob"] [Black "Ann"] [Date "2024.02.05"] 1. Nf3 Nc6 2. e4 e5 3. Bb5 1-0',
  '[White "Cy"] [Black "Bob"] [Date "2024.02.06"] 1. d4 h5 1/2-1/2',
];

test("a filter outlasts Back, and the explorer leads to the games at their position", async ({ app, page }) => {
  await app.pasteGames(GAMES.join("\n"));
  await app.press("Filter");
  await app.fill("Opening", "ruy lopez");
  await app.press("Apply");
  await page.getByRole("searchbox").fill("ann");
  await app.sees("1–1 of 1 game");
  await page.getByRole("link", { name: /C60 Ruy Lopez/ }).click();
  await expect(app.moves).toHaveCount(5);
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("ann");
  await app.press("Opening: ruy lopez");
  await app.sees("1–2 of 2 games");
  await app.press("Explore");
  const explorer = page.locator(".explorer");
  for (const move of ["e4", "e5", "Nf3", "Nc6"])
    await explorer.getByRole("button", { name: move, exact: true }).click();
  await app.sees("C44 King's Knight Opening");
  await explorer.getByRole("link", { name: /^Bob – Ann/ }).click();
  await expect(page.locator(".move[aria-current]")).toHaveText("e5");
});

test("fetched games lead to what to work on, and its positions are practised", async ({ app, page }) => {
  const lines = GAMES.map((pgn) => JSON.stringify({ createdAt: 1.7e12, variant: "standard", status: "mate", pgn }));
  const site = createServer(({ url }, response) => response.end(url?.includes("/games/") ? lines.join("\n") : "{}"));
  await new Promise<void>((done) => site.listen(0, "127.0.0.1", done));
  await app.kill();
  app.environment = { ZEITNOT_LICHESS_URL: `http://127.0.0.1:${(site.address() as AddressInfo).port}` };
  await app.start();
  await app.open("library");
  await app.press("Fetch a player's games");
  await app.fill("Account", "Ann");
  await app.press("Fetch");
  await app.sees("Added 3 games.");
  await app.press("Close");
  await app.press("Fetch new games of Ann from Lichess");
  await app.sees("This account has no new games.");
  site.close();
  await app.open("prepare");
  await app.press("Show");
  await app.sees("No weakness stands out");
  await app.press(/^Practise/);
  await page.getByRole("group", { name: "Mistakes" }).getByRole("button", { name: "5. Nxf7" }).click();
  await app.type("Bxf7+");
  await app.heading(/^bishop takes f7, check is good!$/i);
});

test("a sparring partner plays the opponent's opening", async ({ app }) => {
  await app.pasteGames(GAMES.join("\n"));
  await app.sees("1–3 of 3 games");
  await app.open("prepare/opponent");
  await app.fill("Your opponent's name", "bob");
  await app.press("Show");
  await app.pick("Black");
  await app.sees("1. d4 h5");
  await app.press("Spar");
  await app.heading("Your move");
  await app.type("d4");
  await expect(app.moves).toHaveText(["d4", "h5"]);
});

test("a repertoire is built on the board, drilled, and set beside games that come later", async ({ app, page }) => {
  await app.open("prepare/repertoire");
  await app.press("New repertoire");
  await app.fill("Name", "Vienna");
  await app.press("Add");
  await app.press("New chapter");
  for (const [ply, move] of ["e4", "e5", "Nc3"].entries()) {
    await app.type(move);
    await expect(app.moves).toHaveCount(ply + 1);
  }
  await app.press("Save");
  await app.sees("Saved in your library");
  await app.open("prepare/repertoire");
  await expect(page.getByRole("link", { name: "1. e4 c5" })).toBeVisible();
  await app.fill("Your name in the games", "Ann");
  await app.press("Show");
  await app.press("Drill");
  await app.heading("What do you play?");
  await app.drag("e2", "e4");
  await app.sees("1. e4 e5");
  await app.type("Nf3");
  await app.heading(/^You play knight c3 here$/i);
  await app.press("Next");
  await app.heading("What do you play?");
  await app.type("Nc3");
  await app.heading("Nothing more is due");
  await app.pasteGames(GAMES.join("\n"));
  await app.sees("Of 1 game, the player left it first in 1");
});
