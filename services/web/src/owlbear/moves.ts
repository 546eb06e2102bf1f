// A drag is a move. Whatever the answer, the token ends where the record has its character.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import type { Game } from "../game";
import { explain } from "../parts/tasks";
import { put, type Drag } from "./drags";
import type { Kept } from "./kept";
import { freshPieces, piecesIn, type Piece } from "./pieces";
import { samePlace, type Place, type Scale } from "../map/scale";

export const FREELY = "drag freely";

const warn = (words: string) => OBR.notification.show(words, "WARNING");

export async function playDrag({ token, from }: Drag, tokens: Item[], scale: Scale, game: Game, kept: Kept) {
  // As it was when dropped: one that was hidden then has made no move.
  const dropped = tokens.map((it) => (it.id === token.id ? token : it));
  const dragged = (pieces: Piece[]) => pieces.find((it) => it.tokens.includes(token));
  let piece = dragged(piecesIn(game.now.value, dropped, kept));
  if (!piece) return;
  if (piece.tokens.length > 1)
    return warn(`${piece.name} has ${piece.tokens.length} tokens, so this is no move. Keep one bound.`);
  const look = async () => dragged((await freshPieces(game, dropped, kept)).pieces);
  const to = scale.placeOf(token.position);
  try {
    piece = await look();
    if (!piece || samePlace(piece.at, to)) return;
    await send(piece, to, token, game, kept);
    piece = await look();
  } catch (error) {
    await warn(explain(error));
  }
  // Players receive every token's position, so a hidden character's place is never written to one.
  if (!piece || piece.hidden || samePlace(piece.at, to)) return;
  await put(token, piece.at && !samePlace(piece.at, scale.placeOf(from)) ? scale.pointOf(piece.at) : from);
}

async function send(piece: Piece, at: Place, token: Item, game: Game, kept: Kept) {
  const type = game.isGm && (!piece.at || kept.get(FREELY)) ? "place" : "move_to";
  // Each of a user's tabs sees the drag, and they all come to this key.
  const idempotencyKey = [token.id, Date.parse(token.lastModified), at.x_cm, at.y_cm].join("_");
  await game.run.send({ type, character: piece.character, at }, { idempotencyKey });
}
