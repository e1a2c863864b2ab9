// Gives each test its own `zeitnot gui` with an empty library, and a user's hands.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Page, test as base, expect } from "@playwright/test";
import { audit } from "./axe";

const target = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../../../target");
export const PROGRAM = process.env.ZEITNOT ?? join(target, "debug", "zeitnot");

export class App {
  url = "";
  environment: Record<string, string> = {};
  private server: ChildProcess | undefined;

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** On the same port as before, if there was one. */
  async start(...flags: string[]) {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(PROGRAM, ["gui", "--no-open", "--port", port, "--data", this.folder, ...flags], {
      env: { ...process.env, XDG_CONFIG_HOME: this.folder, XDG_CACHE_HOME: this.folder, ...this.environment },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.server = server;
    let said = "";
    server.stderr.on("data", (text: Buffer) => (said += text.toString()));
    this.url = await new Promise((done, fail) => {
      createInterface(server.stdout).once("line", done);
      server.once("close", () => fail(new Error(said)));
    });
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    if (this.server?.kill(signal)) await once(this.server, "exit");
  }

  /** The same screen in a second tab. */
  async secondTab() {
    const other = new App(await this.page.context().newPage(), this.folder);
    other.url = this.url;
    await other.page.goto(this.page.url());
    return other;
  }

  /** The library's games, as it gives them out. */
  async exported() {
    const what = JSON.stringify({ kind: "games", filter: { collection: null, text: "" } });
    const address = `${this.url.replace("/?", "/download?")}&${new URLSearchParams({ what }).toString()}`;
    const games = (await (await fetch(address)).text()).split("\n\n");
    return games.filter((part) => part && !part.startsWith("[")).map((moves) => moves.replaceAll("\n", " "));
  }

  async call<Output>(name: string, input: unknown) {
    const response = await fetch(this.url.replace("/?", `/call/${name}?`), {
      method: "POST",
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Output;
  }

  /** Presses a button that saves a file, and gives the file's path. */
  async saved(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async open(screen: string) {
    // In Firefox, `goto` can miss the end of a step within the page.
    if (!this.page.url().startsWith(this.url)) await this.page.goto(`${this.url}#/${screen}`);
    else await this.page.evaluate((hash) => void (location.hash = hash), `#/${screen}`);
  }

  /** One browser is enough for axe. */
  async audit() {
    if (base.info().project.name === "chromium" && this.page.url() !== "about:blank") await audit(this.page);
  }

  async press(name: string | RegExp) {
    const button = this.page.getByRole("button", { name, exact: true });
    await button.waitFor();
    await this.audit();
    await button.click();
  }

  async fill(label: string, text: string) {
    const field = this.page.getByLabel(label, { exact: true });
    // In Firefox, `fill` adds to a number.
    if ((await field.getAttribute("type")) === "number")
      for (const key of ["ControlOrMeta+a", "Delete"]) await field.press(key);
    await field.fill(text);
  }

  choose(label: string, option: string) {
    return this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
  }

  pick(name: string) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  async sendFile(button: string, name: string, text: string | Buffer) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    // Firefox leaves a test's first chooser open, and then opens no other.
    if (base.info().project.name === "firefox")
      return this.page.getByRole("button", { name: button }).locator("+ input").setInputFiles(file);
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles(file);
  }

  async pasteGames(pgn: string) {
    await this.open("library");
    await this.press("Paste");
    await this.fill("PGN", pgn);
    await this.press("Add");
  }

  get board() {
    return this.page.getByRole("img", { name: /^Board/ });
  }

  get moves() {
    return this.page.getByRole("group", { name: "Moves" }).locator(".move");
  }

  heading(name: string | RegExp) {
    return expect(this.page.getByRole("heading", { name })).toBeVisible();
  }

  sees(text: string | RegExp) {
    return expect(this.page.getByText(text).first()).toBeVisible();
  }

  /** Opens the form, lets `adjust` fill it in, and starts the game. */
  async newGame(against: string, adjust?: () => Promise<unknown>, variant = "chess", fen?: string) {
    await this.open(`play/new/${variant}${fen ? `/${encodeURIComponent(fen)}` : ""}`);
    await this.pick(against);
    await adjust?.();
    await this.press("Start the game");
    await expect(this.page.getByRole("button", { name: "Resign" })).toBeVisible();
  }

  /** With White at the bottom. */
  async centre(square: string): Promise<[number, number]> {
    const box = await this.board.boundingBox();
    if (!box) throw new Error("there is no board");
    const [file, rank] = [square.charCodeAt(0) - "a".charCodeAt(0), Number(square[1])];
    return [box.x + ((file + 0.5) * box.width) / 8, box.y + ((8.5 - rank) * box.height) / 8];
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async drag(from: string, to: string) {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.dropOn(to);
  }

  /** Drags what is under the mouse. */
  async dropOn(to: string) {
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  async type(move: string) {
    await this.fill("Type a move", move);
    await this.page.keyboard.press("Enter");
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const app = new App(page, mkdtempSync(join(tmpdir(), "zeitnot-")));
    const faults: string[] = [];
    await app.start();
    await app.call("settings/write", { replies_at_once: true });
    page.on("pageerror", ({ message }) => {
      // Firefox counts its own notes, on a broken socket and on a report's lack of an icon, as errors of the page.
      if (!/^(Firefox can.t establish a|The) connection to .*ws:|favicon\.ico/.test(message)) faults.push(message);
    });
    page.on("dialog", (dialog) => faults.push(`a script opened "${dialog.message()}"`));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(app.url).origin) faults.push(`fetched ${request.url()}`);
    });
    await use(app);
    await app.audit();
    await app.kill();
    rmSync(app.folder, { recursive: true, maxRetries: 5 });
    expect(faults).toEqual([]);
  },
});
