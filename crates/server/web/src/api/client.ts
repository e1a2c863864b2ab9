// Speaks to the server: calls, feeds, and files both ways.
import { signal } from "@preact/signals";
import type { Calls, Download, Feeds, Upload } from "./types";

const RETRY_MS = 1000;
const token = new URLSearchParams(location.search).get("token") ?? "";

export const isOffline = signal(false);

const address = (path: string, more: Record<string, string> = {}) =>
  `${path}?${new URLSearchParams({ token, ...more }).toString()}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

async function post(path: string, body: BodyInit): Promise<unknown> {
  const response = await fetch(address(path), { method: "POST", body }).catch(() => null);
  isOffline.value = response === null;
  if (!response?.ok) throw new Error(response ? await response.text() : "Zeitnot is not running");
  return response.json();
}

export function call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]) {
  return post(`/call/${name}`, JSON.stringify(input)) as Promise<Calls[Name]["output"]>;
}

export async function upload(file: File): Promise<Upload> {
  return { id: (await post("/upload", file)) as number, name: file.name };
}

export const downloadAddress = (what: Download) => address("/download", { what: JSON.stringify(what) });

/** For a file that takes a while to make, or that may be refused. */
export async function fetched(what: Download) {
  const response = await fetch(downloadAddress(what));
  if (!response.ok) throw new Error(await response.text());
  return response.blob();
}

export function save(what: Download | Blob, name: string) {
  const href = what instanceof Blob ? URL.createObjectURL(what) : downloadAddress(what);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export type Answer<Name extends keyof Feeds> = { value: Feeds[Name]["output"] } | { error: string };

/** Stays connected until it is closed, and hears only the answers to its latest request. */
export class Feed<Name extends keyof Feeds> {
  private socket: WebSocket | undefined;
  private request: string | undefined;
  private serial = 0;
  private isClosed = false;

  constructor(
    private readonly name: Name,
    private readonly hear: (answer: Answer<Name>) => void,
  ) {
    this.connect();
  }

  /** The request is in JSON. */
  ask(request: string) {
    this.request = request;
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.serial += 1;
    this.socket.send(request);
  }

  close() {
    this.isClosed = true;
    this.socket?.close();
  }

  private connect() {
    if (this.isClosed) return;
    this.serial = 0;
    this.socket = new WebSocket(`ws://${location.host}${address(`/feed/${this.name}`)}`);
    this.socket.onopen = () => {
      isOffline.value = false;
      if (this.request !== undefined) this.ask(this.request);
    };
    this.socket.onmessage = (event: MessageEvent<string>) => {
      const answer = JSON.parse(event.data) as Answer<Name> & { serial: number };
      if (answer.serial === this.serial) this.hear(answer);
    };
    this.socket.onclose = () => {
      if (this.isClosed) return;
      isOffline.value = true;
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }
}
