// One run as one seat sees it, kept live. Every part draws from this, and none touches the page around it.
import { signal, type Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Problem, newKey, type Draft, type Entry, type Run, type Schemas, type Shadowlog } from "shadowlog-client";
import { follow } from "./following";
import { askForDice } from "./parts/Dice";
import { Dialogs } from "./parts/dialogs";

export type Seat = Pick<Schemas["Me"], "id" | "name" | "role" | "characters">;
export type Item = Schemas["CatalogueItem"];

/** What the states of all rule sets have in common. */
export interface Scene {
  characters: Record<string, { name: string; hidden?: boolean } | undefined>;
  prompts: Record<string, Schemas["OpenPrompt"]>;
  requests: Record<string, Schemas["OpenRequest"]>;
  counters: { name: string }[];
  options: { table_dice?: "all" | "gm" | "nobody" };
}

export interface Snapshot {
  seat: Seat;
  summary: Schemas["RunSummary"];
  scene: Scene;
  cards: Schemas["Cards"];
}

async function snapshotOf(client: Shadowlog, run: Run): Promise<Snapshot> {
  const actedAs = async () => (await client.run(run.id).seats()).seats.find((it) => it.id === run.actingAs);
  const [seat, summary, { state }, cards] = await Promise.all([
    run.actingAs ? actedAs() : client.me(),
    run.summary(),
    run.state<Scene>(),
    run.cards(),
  ]);
  if (!seat) throw new Error("That seat is no longer at this table.");
  return { seat, summary, scene: state, cards };
}

export class Game {
  readonly now: Signal<Snapshot>;
  readonly live = signal(false);
  /** Why nothing of the run may be shown any more. */
  readonly gone = signal<string | undefined>(undefined);
  readonly throwsByHand = signal(false);
  /** A tabletop sets these from its tokens: whose sheet is open, and the likeliest target. */
  readonly chosen = signal<string | undefined>(undefined);
  readonly target = signal<string | undefined>(undefined);
  readonly dialogs = new Dialogs();
  /** By type, what was last asked of the GM, so that a denial does not cost a filled-in form. */
  readonly lastAsked = new Map<string, Draft>();

  /** For a tabletop that has to bring the run up to date with its map first. */
  beforeSend?: (sent: Draft | string, character?: string) => Promise<void>;

  private readonly redactions = signal(0);
  private readonly listeners = new Set<(entry: Entry) => void>();
  private readonly unanswered = new Map<string, { key: string; dice: number[][] }>();
  private refreshing: Promise<void> = Promise.resolve();
  private queued?: Promise<void>;

  private constructor(
    readonly client: Shadowlog,
    readonly run: Run,
    readonly catalogue: Schemas["Catalogue"],
    first: Snapshot,
  ) {
    this.now = signal(first);
  }

  /** It follows the run until `signal` aborts. */
  static async open(client: Shadowlog, run: Run, signal: AbortSignal): Promise<Game> {
    const first = await snapshotOf(client, run);
    const game = new Game(client, run, await client.ruleset(first.summary.ruleset), first);
    const onEntry = (entry: Entry) => {
      // What is open may quote the words that have gone.
      if (!entry.hidden && entry.events.some((it) => it.type === "redacted")) {
        game.redactions.value++;
        if (entry.by.seat !== game.seat.id) game.dialogs.closeAll();
      }
      game.listeners.forEach((listener) => listener(entry));
      void game.refresh();
    };
    const hooks = { onEntry, onSeat: () => void game.refresh(), onLive: (live: boolean) => (game.live.value = live) };
    follow(run, first.summary.seq, signal, hooks).catch((error: unknown) => game.stopIfGone(error));
    return game;
  }

  get seat() {
    return this.now.value.seat;
  }

  get isGm() {
    return this.seat.role === "gm";
  }

  /** It changes whenever an answer to this seat might. */
  get version() {
    return [this.now.value.summary.seq, this.rights];
  }

  get rights() {
    return [this.seat.role, this.seat.characters, this.now.value.summary.record_open, this.redactions.value];
  }

  get mayThrow() {
    const allowed = this.now.value.scene.options.table_dice;
    return allowed === "all" || (allowed === "gm" && this.isGm);
  }

  controls = (character: string) =>
    this.isGm || (this.seat.role === "player" && !!this.seat.characters?.includes(character));
  isCharacter = (id: unknown) => typeof id === "string" && id in this.now.value.scene.characters;
  nameOf = (id: string) => this.now.value.cards.cards.find((it) => it.character === id)?.title ?? id;
  item = (type: string) => this.catalogue.commands.find((it) => it.type === type);
  maySend = (item: Item) => this.isGm || item.role === this.seat.role;

  /** Gives the function that stops listening. */
  onEntry(listener: (entry: Entry) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** A burst of entries costs two reads: the one under way, and one after it. */
  refresh(): Promise<void> {
    return (this.queued ??= this.refreshing =
      this.refreshing.then(async () => {
        this.queued = undefined;
        try {
          this.now.value = await snapshotOf(this.client, this.run);
        } catch (error) {
          if (!this.stopIfGone(error)) setTimeout(() => void this.refresh(), 5000);
        }
      }));
  }

  /** Sending the same thing again after a lost reply uses the same key and dice, so it is played once. */
  async send(
    sent: Draft | string,
    secret = false,
    confirm?: string,
    character?: string,
  ): Promise<Entry | Schemas["Help"]> {
    await this.beforeSend?.(sent, character);
    const what = JSON.stringify([sent, secret, confirm, character]);
    const attempt = this.unanswered.get(what) ?? { key: newKey(), dice: [] };
    const byHand = this.throwsByHand.value && this.mayThrow;
    const dice = byHand ? [...attempt.dice] : undefined;
    const throwDice = async (needed: Parameters<typeof askForDice>[1]) => {
      const faces = await askForDice(this.dialogs, needed);
      attempt.dice.push(faces);
      return faces;
    };
    const how = { secret, dice, idempotencyKey: attempt.key, ...(byHand && { throwDice, owners_throw: true }) };
    this.unanswered.delete(what);
    try {
      const answer = await (typeof sent === "string"
        ? this.run.sendLine(sent, { ...how, confirm, character })
        : this.run.sendDraft(sent, how));
      await this.refresh();
      return answer;
    } catch (error) {
      if (error instanceof Problem && error.code === "preview_needed" && !confirm)
        return this.dialogs.confirm("Correct the record?", error.message, "Go ahead", () =>
          this.send(sent, secret, error.body.confirm),
        );
      if (error instanceof TypeError || (error instanceof Problem && error.status >= 500))
        this.unanswered.set(what, attempt);
      throw error;
    }
  }

  private stopIfGone(error: unknown): boolean {
    if (!(error instanceof Problem) || ![401, 404].includes(error.status)) return false;
    this.dialogs.closeAll();
    this.gone.value =
      error.status === 401 ? "Your link no longer works. Ask the GM for a new one." : "This run is no longer there.";
    return true;
  }
}

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error("This part must be drawn inside <Seated>.");
  return game;
}
