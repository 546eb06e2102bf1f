/**
 * A client of the Shadowlog API, for browsers and Node.js. Its source is contracts/typescript/src/index.ts.
 * It is built into one module with no imports, so that a page can load it straight from a server, at /console/client.js.
 */
import { EventSourceParserStream, type EventSourceMessage } from "eventsource-parser/stream";
import retry from "p-retry";
import type { components } from "./schema.js";

export type Schemas = components["schemas"];
export type Command = Schemas["Command"];
/** `if (entry.hidden)` narrows it. A hidden entry may still be a correction. */
export type Entry = ShownEntry | (Schemas["HiddenEntry"] & { hidden: true; corrects?: Schemas["Mark"][] });
export type ShownEntry = Schemas["ServedEntry"] & { hidden?: undefined };
export type Entries = Omit<Schemas["Entries"], "entries"> & { entries: Entry[] };
export type Action = Schemas["Action"];
/** A command as an action offers it, or as a form fills it in: any names will do, and the server checks it. */
export type Draft = { type: string } & Record<string, unknown>;
export type Include = "cards" | "corrected" | "cards,corrected";
export type Sending = Omit<Schemas["CommandRequest"], "command" | "line"> & Throwing;
export type Edit = Schemas["CorrectionRequest"]["edits"][number];
export type ProblemCode = Schemas["Problem"]["code"];
export type DiceNeeded = { label: string; caption: string; character: string | null; count: number; sides: number; explodes: number };
export type Moment = { at?: number; history?: "recorded" | "corrected" };
export type Page = { after?: number; limit?: number };
export type RunSearch = Page & { q?: string; ref?: string; closed?: boolean; disputed?: boolean; order?: "oldest" | "newest" };

export interface Following {
  signal?: AbortSignal;
  include?: Include;
  onLive?: (live: boolean) => void;
  /** The seat's name, role or characters have changed. */
  onSeat?: () => void;
}

export interface Throwing {
  /** Makes the dice the table's own: it is called for each roll that the rules ask for, and gives the faces. */
  throwDice?: (needed: DiceNeeded) => number[] | Promise<number[]>;
  /** Give one when several clients may send the same thing. Otherwise one is made for each call. */
  idempotencyKey?: string;
}

/** An error that the service answered with. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly status: number;
  readonly pointer?: string;

  constructor(readonly body: Schemas["Problem"]) {
    super(body.detail);
    this.name = "Problem";
    this.code = body.code;
    this.status = body.status;
    this.pointer = body.pointer;
  }
}

interface Call {
  query?: Record<string, string | number | boolean | undefined>;
  json?: unknown;
  data?: BodyInit;
  once?: string;
  signal?: AbortSignal;
}

const SILENCE_MS = 45_000; // three pings

export class Shadowlog {
  private readonly url: string;

  constructor(url: string, private readonly key: string, private readonly retries = 6) {
    this.url = url.replace(/\/+$/, "");
  }

  run(id: string, actingAs?: string): Run {
    return new Run(this, id, actingAs);
  }

  me = () => this.json<Schemas["Me"]>("GET", "/v1/me");
  rulesets = () => this.json<Schemas["RuleSets"]>("GET", "/v1/rulesets");
  ruleset = (id: string) => this.json<Schemas["Catalogue"]>("GET", `/v1/rulesets/${encodeURIComponent(id)}`);
  hosts = () => this.json<Schemas["Hosts"]>("GET", "/v1/hosts");
  createHost = (name: string) => this.json<Schemas["HostWithKey"]>("POST", "/v1/hosts", { json: { name } });
  revokeHost = (id: string) => this.json<void>("DELETE", `/v1/hosts/${encodeURIComponent(id)}`);
  rekeyHost = (id: string) => this.json<Schemas["NewKey"]>("POST", `/v1/hosts/${encodeURIComponent(id)}/key`);
  campaigns = (query: Page = {}) => this.json<Schemas["Campaigns"]>("GET", "/v1/campaigns", { query });
  createCampaign = (json: Schemas["NewCampaign"]) => this.json<Schemas["CampaignWithRuns"]>("POST", "/v1/campaigns", { json });
  campaign = (id: string) => new Campaign(this, id);
  feed = (query: Page & { wait?: number } = {}) => this.json<Schemas["Feed"]>("GET", "/v1/feed", { query });
  webhooks = () => this.json<Schemas["WebhookList"]>("GET", "/v1/webhooks");
  createWebhook = (json: Schemas["NewWebhook"]) => this.json<Schemas["WebhookWithSecret"]>("POST", "/v1/webhooks", { json });
  testWebhook = (id: string) => this.json<Schemas["WebhookTest"]>("POST", `/v1/webhooks/${encodeURIComponent(id)}/test`);
  resumeWebhook = (id: string, after?: number) =>
    this.json<Schemas["Webhook"]>("POST", `/v1/webhooks/${encodeURIComponent(id)}/resume`, { json: { after } });
  rekeyWebhook = (id: string) => this.json<Schemas["WebhookWithSecret"]>("POST", `/v1/webhooks/${encodeURIComponent(id)}/key`);
  deleteWebhook = (id: string) => this.json<void>("DELETE", `/v1/webhooks/${encodeURIComponent(id)}`);
  runs = (query: RunSearch = {}) => this.json<Schemas["Runs"]>("GET", "/v1/runs", { query });
  createRun = (json: Schemas["NewRun"], idempotencyKey = newKey()) =>
    this.json<Schemas["RunWithKey"]>("POST", "/v1/runs", { json, once: idempotencyKey });
  importCampaign = (data: BodyInit) => this.json<Schemas["ImportedCampaign"]>("POST", "/v1/campaigns/import", { data });
  importRun = (data: BodyInit, query: { name?: string; ref?: string } = {}) =>
    this.json<Schemas["RunWithKey"]>("POST", "/v1/runs/import", { data, query });

  async json<T>(method: string, path: string, call: Call = {}): Promise<T> {
    return this.attempt(method, path, call, (response) => (response.status === 204 ? undefined : response.json()) as T);
  }

  /** Tries again when that cannot do anything twice: a read, a request with a key, or one that was turned away. */
  async attempt<T>(method: string, path: string, call: Call, read: (response: Response) => T): Promise<Awaited<T>> {
    const query = Object.entries(call.query ?? {}).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(query.map(([name, value]) => [name, String(value)])).toString();
    const headers: Record<string, string> = { Authorization: `Bearer ${this.key}` };
    if (call.once) headers["Idempotency-Key"] = call.once;
    if (call.json !== undefined) headers["Content-Type"] = "application/json";
    const request = { method, headers, body: call.data ?? JSON.stringify(call.json), signal: call.signal };
    const repeatable = method === "GET" || call.once !== undefined;
    const url = this.url + path + (search && `?${search}`);
    let askedToWait = 0;

    async function once() {
      askedToWait = 0;
      const response = await fetch(url, request);
      if (response.ok) return await read(response);
      askedToWait = Number(response.headers.get("Retry-After")) * 1000 || 0;
      throw await problemIn(response);
    }

    async function shouldRetry({ error }: { error: Error }) {
      const turnedAway = error instanceof Problem && error.status === 429;
      if (!turnedAway && !(repeatable && isPassing(error))) return false;
      await sleep(askedToWait);
      return true;
    }

    return await retry(once, { retries: this.retries, minTimeout: 100, maxTimeout: 5000, randomize: true, signal: call.signal, shouldRetry });
  }
}

export class Campaign {
  constructor(private readonly client: Shadowlog, readonly id: string) {}

  summary = () => this.json<Schemas["CampaignWithRuns"]>("GET", "");
  change = (json: Schemas["CampaignChanges"]) => this.json<Schemas["CampaignWithRuns"]>("PATCH", "", { json });
  delete = () => this.json<void>("DELETE", "");
  export = () => this.client.attempt("GET", `/v1/campaigns/${encodeURIComponent(this.id)}/export`, {}, (response) => response.blob());
  library = () => this.json<Schemas["Library"]>("GET", "/library");
  keep = (json: Schemas["Preparing"]) => this.json<Schemas["Prepared"]>("POST", "/library", { json });
  discard = (item: string) => this.json<void>("DELETE", `/library/${encodeURIComponent(item)}`);
  characters = () => this.json<Schemas["CampaignRoster"]>("GET", "/characters");
  createRun = (json: Schemas["NextRun"], idempotencyKey = newKey()) =>
    this.json<Schemas["RunWithKey"]>("POST", "/runs", { json, once: idempotencyKey });
  members = (query: { ref?: string } = {}) => this.json<Schemas["Members"]>("GET", "/members", { query });
  createMember = (json: Schemas["NewSeat"], once = newKey()) =>
    this.json<Schemas["SeatWithKey"]>("POST", "/members", { json, once });
  changeMember = (id: string, json: Schemas["SeatChanges"]) =>
    this.json<Schemas["SeatSummary"]>("PATCH", `/members/${encodeURIComponent(id)}`, { json });
  rekeyMember = (id: string) => this.json<Schemas["NewKey"]>("POST", `/members/${encodeURIComponent(id)}/key`);
  revokeMember = (id: string) => this.json<void>("DELETE", `/members/${encodeURIComponent(id)}`);

  private json<T>(method: string, path: string, call: Call = {}): Promise<T> {
    return this.client.json<T>(method, `/v1/campaigns/${encodeURIComponent(this.id)}${path}`, call);
  }
}

/** One run, as the client's key sees it or as the seat that it acts for. */
export class Run {
  private readonly path: string;

  constructor(private readonly client: Shadowlog, readonly id: string, readonly actingAs?: string) {
    this.path = `/v1/runs/${encodeURIComponent(id)}`;
  }

  summary = () => this.json<Schemas["RunSummary"]>("GET", "");
  delete = (query: { roll_back?: boolean } = {}) => this.json<void>("DELETE", "", { query });
  change = (json: Schemas["RunChanges"]) => this.json<Schemas["RunSummary"]>("PATCH", "", { json });
  /** What the whole table saw, unless `secrets` is set. */
  recap = (query: { secrets?: boolean; days?: number } = {}) => this.json<Schemas["Recap"]>("GET", "/recap", { query });
  recapMarkdown = (query: { secrets?: boolean; days?: number } = {}) =>
    this.client.attempt("GET", `${this.path}/recap`, this.seated({ query: { ...query, format: "markdown" } }), (response) => response.text());
  fork = (json: Schemas["NewFork"] = {}) => this.json<Schemas["RunWithKey"]>("POST", "/forks", { json });
  seats = (query: { ref?: string } = {}) => this.json<Schemas["Seats"]>("GET", "/seats", { query });
  createSeat = (json: Schemas["NewSeat"], once = newKey()) =>
    this.json<Schemas["SeatWithKey"]>("POST", "/seats", { json, once });
  changeSeat = (id: string, json: Schemas["SeatChanges"]) =>
    this.json<Schemas["SeatSummary"]>("PATCH", `/seats/${encodeURIComponent(id)}`, { json });
  rekeySeat = (id: string) => this.json<Schemas["NewKey"]>("POST", `/seats/${encodeURIComponent(id)}/key`);
  revokeSeat = (id: string) => this.json<void>("DELETE", `/seats/${encodeURIComponent(id)}`);
  ticket = () => this.json<Schemas["Ticket"]>("POST", "/tickets");

  /** Name the rule set's state for a precise type: `run.state<Schemas["NeonState"]>()`. */
  state = <S = Schemas["AnyState"]>(query: Moment = {}) =>
    this.json<{ seq: number; state: S }>("GET", "/state", { query });
  cards = (query: Moment = {}) => this.json<Schemas["Cards"]>("GET", "/cards", { query });
  trends = () => this.json<Schemas["Trends"]>("GET", "/trends");
  character = (id: string, query: Moment = {}) =>
    this.json<Schemas["Seen"]>("GET", `/characters/${encodeURIComponent(id)}`, { query });
  characterHistory = (id: string, query: Page = {}) =>
    this.json<Schemas["SheetHistory"]>("GET", `/characters/${encodeURIComponent(id)}/history`, { query });
  gaugeHistory = (character: string, gauge: string) =>
    this.json<Schemas["GaugeHistory"]>("GET", `/characters/${encodeURIComponent(character)}/gauges/${encodeURIComponent(gauge)}`);
  entry = (seq: number) => this.json<Entry>("GET", `/entries/${seq}`);
  entries = (query: Page & { upto?: number; character?: string; event?: string; wait?: number; include?: Include } = {}) =>
    this.json<Entries>("GET", "/entries", { query });
  query = (query: Schemas["AnyQuery"]) => this.json<Schemas["QueryAnswer"]>("POST", "/queries", { json: { query } });
  findWords = (json: Schemas["WordSearch"]) => this.json<Schemas["FoundWords"]>("POST", "/redactions/preview", { json });
  audit = () => this.json<Schemas["Audit"]>("GET", "/audit");
  export = (query: { original?: boolean } = {}) =>
    this.client.attempt("GET", `${this.path}/export`, this.seated({ query }), (response) => response.blob());
  importCharacter = (data: BodyInit, query: { id?: string; hidden?: boolean; ref?: string } = {}) =>
    this.json<Schemas["ImportedCharacter"]>("POST", "/characters/import", { data, query, once: newKey() });

  characterFile = (id: string) => this.json<Schemas["CharacterFile"]>("GET", `/characters/${encodeURIComponent(id)}/file`);

  actions = (character?: string) => this.json<Schemas["Actions"]>("GET", "/actions", { query: { character } });
  completions = (line: string) => this.json<Schemas["Completions"]>("GET", "/completions", { query: { line } });
  /** For the pickers of a form. The GM may ask about the moment after an earlier entry. */
  choices = (command: Draft, at?: number) => this.json<Schemas["Pickers"]>("POST", "/commands/choices", { json: { command, at } });
  /** Of a command or a line. Nothing is stored or rolled. */
  check = (sent: Command | Draft | string, { character, ...query }: { odds?: boolean; character?: string } = {}) =>
    this.json<Schemas["Check"]>("POST", "/commands/check", { query, json: typeof sent === "string" ? { line: sent, character } : { command: sent } });

  preview = (edits: Edit[], settles?: number[]) =>
    this.json<Schemas["Preview"]>("POST", "/corrections/preview", { json: { edits, settles } });
  correct = (edits: Edit[], how: Omit<Schemas["CorrectionRequest"], "edits"> & { idempotencyKey?: string } = {}) => {
    const { idempotencyKey = newKey(), ...more } = how;
    return this.json<Entry>("POST", "/corrections", { json: { edits, ...more }, once: idempotencyKey });
  };

  send(command: Command, how: Sending = {}): Promise<Entry> {
    return this.play({ command }, how);
  }

  sendDraft = (command: Draft, how: Sending = {}) => this.play<Entry>({ command }, how);
  /** `help`, `log` and `recap` are answered with `{ help }`. `confirm` is for a line that is a correction. */
  sendLine = (line: string, how: Sending = {}) => this.play<Entry | Schemas["Help"]>({ line }, how);

  private play<T>(sent: object, how: Sending): Promise<T> {
    const { throwDice, idempotencyKey = newKey(), ...more } = how;
    const post = (dice?: number[][] | null) =>
      this.json<T>("POST", "/commands", { json: { ...sent, ...more, dice }, once: idempotencyKey });
    return throwDice ? withTableDice(post, throwDice, more.dice ?? []) : post(more.dice);
  }

  /** Every entry after a seq, once and in order, across lost connections. It throws if the seat is revoked. */
  async *follow(after = 0, how: Following = {}): AsyncGenerator<Entry> {
    while (!how.signal?.aborted) {
      const connection = new AbortController();
      const hangUp = () => connection.abort();
      how.signal?.addEventListener("abort", hangUp);
      try {
        const call = this.seated({ query: { after, include: how.include }, signal: connection.signal });
        const response = await this.client.attempt("GET", `${this.path}/stream`, call, (response) => response);
        how.onLive?.(true);
        for await (const { event, data } of eventsIn(response, hangUp)) {
          if (event === "seat") how.onSeat?.();
          if (event) continue;
          const entry = JSON.parse(data) as Entry;
          after = entry.seq;
          yield entry;
        }
      } catch (error) {
        if (!isPassing(error)) throw error;
      } finally {
        how.signal?.removeEventListener("abort", hangUp);
        hangUp();
      }
      if (how.signal?.aborted) return;
      how.onLive?.(false);
      await sleep(250 + Math.random() * 500);
    }
  }

  private json<T>(method: string, path: string, call: Call = {}): Promise<T> {
    return this.client.json<T>(method, this.path + path, this.seated(call));
  }

  private seated(call: Call): Call {
    return { ...call, query: { ...call.query, as: this.actingAs } };
  }
}

/** Runs the `dice_needed` exchange: sends again with one more roll each time, until nothing more is asked for. */
export async function withTableDice<T>(
  send: (dice: number[][]) => Promise<T>,
  throwDice: NonNullable<Throwing["throwDice"]>,
  dice: number[][] = [],
): Promise<T> {
  for (;;) {
    try {
      return await send(dice);
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "dice_needed") throw error;
      dice = [...dice, await throwDice(error.body as DiceNeeded)];
    }
  }
}

async function* eventsIn(response: Response, onSilence: () => void): AsyncGenerator<EventSourceMessage> {
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  const watch = new TransformStream<string, string>({
    start: () => void (watchdog = setTimeout(onSilence, SILENCE_MS)),
    transform(text, onward) {
      clearTimeout(watchdog);
      watchdog = setTimeout(onSilence, SILENCE_MS);
      onward.enqueue(text);
    },
  });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(watch).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next; !(next = await reader.read()).done; ) yield next.value;
  } finally {
    clearTimeout(watchdog);
  }
}

async function problemIn(response: Response): Promise<Problem> {
  const body = await response.json().catch(() => undefined);
  const { status, statusText: title } = response;
  // What is not a problem of the service's own comes from a proxy in front of it.
  return new Problem(body?.code ? body : { type: "about:blank", title, status, code: "unavailable", detail: `HTTP ${status}` });
}

function isPassing(error: unknown): boolean {
  return !(error instanceof Problem) || [429, 502, 503, 504].includes(error.status);
}

/** Not `randomUUID`, which a page served over plain http does not have. */
export function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
