import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Project, defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = (...names: string[]) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));

const chromium: Project["use"] = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};
// This channel drives an ordinary Firefox, by WebDriver BiDi. From 1.65 on, Playwright sends a command that Firefox 153 lacks.
const firefox: Project["use"] = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  },
};

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "chromium", use: chromium },
    { name: "firefox", use: firefox },
    { name: "bench", use: chromium, testMatch: "*.bench.ts", timeout: 0 },
  ],
  // The engine needs the other core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
  },
});
