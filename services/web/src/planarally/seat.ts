// From a pasted link to a live game, taken up again whenever the room opens.
import { signal } from "@preact/signals";
import { Problem, Shadowlog, type Schemas } from "shadowlog-client";
import { Game } from "../game";
import type { Kept } from "./kept";

const RETRIES = 2;
const LOOK_AGAIN_MS = 5000;

function clientOf(link: string): Shadowlog {
  const [, server, fragment] = /^(https?:\/\/[^\s#?]+)[^\s#]*#([!-~]+)$/.exec(link) ?? [];
  const key = new URLSearchParams(fragment).get("key");
  if (!server || !key)
    throw new Error("That is not an invitation. Paste the whole link, with the part after its # sign.");
  return new Shadowlog(server, key, RETRIES);
}

const isRefusal = (error: unknown) => error instanceof Problem && error.status === 401;
const plainly = (error: unknown) =>
  isRefusal(error) ? new Error("That link no longer works. Ask the GM for a new one.") : error;

export class Seat {
  /** Nothing until a link is pasted. */
  readonly now = signal<{ game?: Game; error?: unknown } | undefined>(undefined);
  private leaving = new AbortController();

  constructor(
    private readonly kept: Kept,
    private readonly closed: AbortSignal,
  ) {
    this.resume();
  }

  async join(link: string) {
    const me = await clientOf(link)
      .me()
      .catch((error: unknown) => {
        throw plainly(error);
      });
    // Every mod on this PlanarAlly server can read this browser's storage.
    if (!me.run && !me.campaign)
      throw new Error("That link is for the whole server. Make an invitation to one game, and paste that.");
    this.kept.set("link", link);
    this.resume();
  }

  leave() {
    this.kept.set("link", undefined);
    this.resume();
  }

  private resume() {
    this.leaving.abort();
    this.leaving = new AbortController();
    const link = this.kept.get("link");
    this.now.value = link ? {} : undefined;
    if (link) void this.stay(clientOf(link), AbortSignal.any([this.closed, this.leaving.signal]));
  }

  /** Tries until the server answers. A campaign's member moves on to each new run. */
  private async stay(client: Shadowlog, left: AbortSignal) {
    let me: Schemas["Me"] | undefined;
    let game: Game | undefined;
    let following: AbortController | undefined;
    while (!left.aborted) {
      try {
        me ??= await client.me();
        const run = me.run ?? (await client.campaign(me.campaign ?? "").summary()).runs.at(-1)?.id;
        if (!run) throw new Error("This campaign has no run yet.");
        if (run !== game?.run.id) {
          const next = new AbortController();
          game = await Game.open(client, client.run(run), AbortSignal.any([left, next.signal]));
          if (left.aborted) return;
          following?.abort();
          following = next;
          this.now.value = { game };
        }
        if (me.run) return;
      } catch (error) {
        if (!left.aborted && (!game || isRefusal(error))) this.now.value = { error: plainly(error) };
        if (isRefusal(error)) return;
      }
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
    }
  }
}
