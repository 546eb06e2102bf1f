// Puts characters on the map as their tokens come, and takes them off as they go. Each token is placed once, so a
// place that the GM changes or takes back afterwards stands.
import { idOf } from "../chat/message";
import type { Play } from "../session";
import { MODULE, withValue } from "../settings";
import { cardFor, isUnseen } from "../tokens/binding";
import type { Place, Scale } from "./scale";
import { LEDGERS, stampsIn, stampsOf, standingOn, type Ledger } from "./standing";

const MOST_IN_A_BATCH = 100;

async function send(play: Play, places: { character: string; at: Place | null }[]) {
  const { seq } = play.now.peek().summary;
  for (let i = 0; i < places.length; i += MOST_IN_A_BATCH) {
    const commands = places.slice(i, i + MOST_IN_A_BATCH).map((it) => ({ type: "place", ...it }));
    const command = (commands.length === 1 && commands[0]) || { type: "batch", commands };
    // Two tabs of one browser both hold the unseen, and come to the same key.
    await play.run.sendDraft(command, { idempotencyKey: idOf(JSON.stringify(command), seq) });
  }
  if (places.length) await play.refresh();
}

export async function placeTokens(play: Play, map: Scale | undefined, ledger: Ledger) {
  const standing = map ? standingOn(map, play) : new Map<string, TokenDocument>();
  const [before, known] = [stampsIn(ledger, play), stampsOf(play)];
  const after = { ...before };
  const places = [];
  for (const character of Object.keys(before).filter((it) => !standing.has(it))) {
    delete after[character];
    if (cardFor(play, character)?.at) places.push({ character, at: null });
  }
  for (const [character, token] of standing) {
    if (!map || isUnseen(token) !== (ledger === "placedUnseen")) continue;
    const [stamp, at] = [(after[character] = map.stampOf(token)), cardFor(play, character)?.at];
    if (stamp !== (before[character] ?? known[character]) && !(at && map.isAt(token, at)))
      places.push({ character, at: map.placeOf(token) });
  }
  await send(play, places);
  if (JSON.stringify(after) !== JSON.stringify(before))
    await game.settings.set(MODULE, ledger, withValue(game.settings.get(MODULE, ledger), LEDGERS[ledger](play), after));
}
