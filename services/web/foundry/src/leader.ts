// One tab writes to the world for everyone. Every tab of the active GM passes Foundry's own test, and they may be in
// different browsers, so a world setting names the one, and another takes over when it stops answering.
import { seated } from "./session";
import { MODULE } from "./settings";

const CHANNEL = `module.${MODULE}`;
const ANSWER_MS = 1500;
const RIVALS_MS = 200;

interface Call {
  to: string;
  /** In a question: how far the asker has read. */
  seq?: number;
}

const tab = foundry.utils.randomID();
let heard = () => {};
let deciding: Promise<void> | undefined;

const named = () => game.settings.get(MODULE, "leader");
export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
export const isLeader = () => game.user.isActiveGM && named().tab === tab;

function answers(to: string): Promise<boolean> {
  game.socket.emit(CHANNEL, { to, seq: seated.peek()?.now.peek().summary.seq ?? 0 } satisfies Call);
  return new Promise((resolve) => {
    heard = () => resolve(true);
    setTimeout(resolve, ANSWER_MS, false);
  });
}

async function decide() {
  const last = named();
  if (last.user === game.user.id && last.tab && (await answers(last.tab))) return;
  if (named().tab !== last.tab) return;
  await game.settings.set(MODULE, "leader", { user: game.user.id, tab });
  // Of two that claim it at once, the later has it.
  await pause(RIVALS_MS);
}

/** Takes the lead if it is free. */
export async function leads(): Promise<boolean> {
  if (game.user.isActiveGM && !isLeader()) deciding ??= decide().finally(() => (deciding = undefined));
  await deciding;
  return isLeader();
}

export function answerOtherTabs() {
  game.socket.on(CHANNEL, (call: Call | undefined, sender: string) => {
    const play = seated.peek();
    if (sender !== game.user.id || !play) return;
    if (call?.seq === undefined) return heard();
    if (call.to !== tab) return;
    game.socket.emit(CHANNEL, { to: "all" } satisfies Call);
    // A browser slows the timers of a tab in the background, so this one may not have looked yet.
    if (call.seq > play.now.peek().summary.seq) void play.refresh();
  });
}
