// The GM's browser keeps the map and the record in step, where no drag is behind a difference.
import type { Item } from "@owlbear-rodeo/sdk";
import type { Game } from "../game";
import { wasUnbound } from "./bindings";
import { put, type Drags } from "./drags";
import type { Kept } from "./kept";
import { freshPieces, piecesIn, type Piece } from "./pieces";
import { samePlace, type Place, type Scale } from "../map/scale";

/** The token and the scale that a character's place was taken from. */
type Anchor = [token: string, cmPerPixel: number];
type Anchors = Map<string, Anchor>;

interface Plan {
  anchors: Anchors;
  places: { piece: Piece; at: Place | null }[];
  puts: { token: Item; at: Place }[];
}

/**
 * A new binding, scene or scale puts the character where the token is. After that the record leads, so a voided move
 * takes the token back, and an undone placing is not made again.
 */
export async function keepPlaces(tokens: Item[], scale: Scale | undefined, drags: Drags, game: Game, kept: Kept) {
  const name = `anchors/${game.run.id}`;
  const stored = kept.get(name) ?? "[]";
  const before: Anchors = new Map(JSON.parse(stored) as [string, Anchor][]);
  const written = (plan: Plan) => JSON.stringify([...plan.anchors]);
  // Another GM's browser may hold a hidden character's binding.
  const mayBeTheirs = ({ hidden, character }: Piece, id: string) =>
    hidden && tokens.some((it) => it.id === id && !wasUnbound(it, character, kept));

  const likely = planFor(piecesIn(game.now.value, tokens, kept), before, mayBeTheirs, scale, drags);
  if (!likely.puts.length && written(likely) === stored) return;
  const { seq, pieces } = await freshPieces(game, tokens, kept);
  const plan = planFor(pieces, before, mayBeTheirs, scale, drags);
  await sendPlaces(plan.places, seq, game);
  if (written(plan) !== stored) kept.set(name, written(plan));
  if (scale) await Promise.all(plan.puts.map(({ token, at }) => put(token, scale.pointOf(at))));
}

function planFor(
  pieces: Piece[],
  before: Anchors,
  mayBeTheirs: (piece: Piece, token: string) => boolean,
  scale: Scale | undefined,
  drags: Drags,
): Plan {
  // A character whom a correction took out keeps their anchor, for when it is undone.
  const plan: Plan = { anchors: new Map(before), places: [], puts: [] };
  for (const piece of pieces) {
    const [token, twin] = piece.tokens;
    const [anchor, cmPerPixel] = before.get(piece.character) ?? [];
    if (!token || !scale) {
      if (!anchor || (scale && mayBeTheirs(piece, anchor))) continue;
      plan.anchors.delete(piece.character);
      if (piece.at) plan.places.push({ piece, at: null });
      continue;
    }
    if (twin) continue;
    const here = scale.placeOf(token.position);
    const isNew = anchor !== token.id || cmPerPixel !== scale.cmPerPixel;
    if (isNew) plan.anchors.set(piece.character, [token.id, scale.cmPerPixel]);
    if (samePlace(piece.at, here)) drags.stopWaiting(token);
    else if (isNew) plan.places.push({ piece, at: here });
    else if (piece.at && !piece.hidden && !drags.isUnderWay(token)) plan.puts.push({ token, at: piece.at });
  }
  return plan;
}

const BATCH = 100;

/** Hidden characters get an entry of their own, which players do not see. */
async function sendPlaces(places: Plan["places"], seq: number, { run }: Game) {
  for (const hidden of [false, true]) {
    const all = places
      .filter((it) => it.piece.hidden === hidden)
      .map(({ piece, at }) => ({ type: "place", character: piece.character, at }));
    for (let start = 0; start < all.length; start += BATCH) {
      const commands = all.slice(start, start + BATCH);
      const [first, second] = commands;
      const idempotencyKey = ["places", seq, hidden, start].join("_"); // The same in each of the GM's tabs.
      await run.sendDraft(first && !second ? first : { type: "batch", commands }, { idempotencyKey });
    }
  }
}
