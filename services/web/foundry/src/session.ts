// This user's seat: joined by a pasted link, and taken up again whenever the world loads.
import { computed, effect, signal, untracked } from "@preact/signals";
import { Problem, Shadowlog, type Schemas } from "shadowlog-client";
import { Game as Play } from "../../src/game";
import { explain } from "../../src/parts/tasks";
import { MODULE, whoAndWhere, withValue } from "./settings";

// In Foundry, `game` and `Game` are taken.
export type { Play };

const RETRIES = 2;
const POLL_MS = 3000;

const opened = signal<Play | undefined>(undefined);
/** Why a user who has joined has nothing to play. */
const waiting = signal<string | undefined>(undefined);
let leaving = new AbortController();

export const seated = computed(() => (opened.value?.gone.value ? undefined : opened.value));
export const trouble = computed(() => opened.value?.gone.value ?? waiting.value);
/** A campaign's runs before the one being played, oldest first. They have no stream, so this is read now and then. */
export const earlierRuns = signal<Schemas["ListedRun"][]>([]);

/** Starts again for each run, and calls what `start` gave when that run is left. */
export function whileSeated(start: (play: Play) => () => void) {
  effect(() => {
    const play = seated.value;
    return play && untracked(() => start(play));
  });
}

function clientOf(link: string): Shadowlog {
  const [, server, fragment] = /^(https?:\/\/[^\s#?]+)[^\s#]*#([!-~]+)$/.exec(link.trim()) ?? [];
  const key = new URLSearchParams(fragment).get("key");
  if (!server || !key)
    throw new Error("That is not an invitation. Paste the whole link, with the part after its # sign.");
  return new Shadowlog(server, key, RETRIES);
}

function unreachable(error: unknown): string {
  if (error instanceof Problem && error.status === 401) return "That link no longer works. Ask the GM for a new one.";
  if (!(error instanceof TypeError)) return explain(error);
  return "Shadowlog cannot be reached. It may be stopped, or need https or this browser's permission for the local network.";
}

const keep = (link: string | undefined) =>
  game.settings.set(MODULE, "links", withValue(game.settings.get(MODULE, "links"), whoAndWhere(), link));

export async function join(link: string) {
  const me = await clientOf(link)
    .me()
    .catch((error: unknown) => Promise.reject(new Error(unreachable(error))));
  // Every module in the world can read this browser's settings.
  if (!me.run && !me.campaign)
    throw new Error("That link is for the whole server. Make an invitation to one game, and paste that.");
  await keep(link);
  resume();
}

export async function leave() {
  await keep(undefined);
  resume();
}

export function resume() {
  leaving.abort();
  leaving = new AbortController();
  const link = game.settings.get(MODULE, "links")[whoAndWhere()];
  opened.value = undefined;
  earlierRuns.value = [];
  waiting.value = link && "Connecting…";
  if (link) void stay(clientOf(link), leaving.signal);
}

/** Tries until the server answers. A campaign's member moves on to each new run. */
async function stay(client: Shadowlog, left: AbortSignal) {
  let me: Schemas["Me"] | undefined;
  let following = new AbortController();
  while (!left.aborted) {
    try {
      me ??= await client.me();
      const runs = me.run ? [] : (await client.campaign(me.campaign ?? "").summary()).runs;
      if (left.aborted) return;
      const run = me.run ?? runs.at(-1)?.id;
      if (!run) throw new Error("This campaign has no run yet.");
      earlierRuns.value = runs.slice(0, -1);
      if (run !== opened.value?.run.id) {
        const next = new AbortController();
        const play = await Play.open(client, client.run(run), AbortSignal.any([left, next.signal]));
        if (left.aborted) return;
        following.abort();
        following = next;
        opened.value = play;
      }
      if (me.run) return;
    } catch (error) {
      if (left.aborted) return;
      waiting.value = unreachable(error);
      if (error instanceof Problem && error.status === 401) return;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
