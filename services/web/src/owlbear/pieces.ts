// Which token gives each character their place.
import type { Item } from "@owlbear-rodeo/sdk";
import type { Game, Snapshot } from "../game";
import { characterOf } from "./bindings";
import type { Kept } from "./kept";
import type { Place } from "../map/scale";

export interface Piece {
  character: string;
  name: string;
  at: Place | undefined;
  hidden: boolean;
  /** With more than one, nobody can say where the character is. */
  tokens: Item[];
}

/** A hidden token counts only for a hidden character, since anyone else's place is served to players. */
export function piecesIn({ cards, scene }: Pick<Snapshot, "cards" | "scene">, tokens: Item[], kept: Kept): Piece[] {
  return cards.cards.flatMap(({ character, title, at }) => {
    if (!character || !scene.characters[character]) return [];
    const hidden = !!scene.characters[character].hidden;
    const own = tokens.filter((it) => characterOf(it, kept) === character && (it.visible || hidden));
    return { character, name: title, at: at ?? undefined, hidden, tokens: own };
  });
}

/** The live snapshot can lag behind Owlbear, so whatever moves a token or a character asks the server first. */
export async function freshPieces({ run }: Game, tokens: Item[], kept: Kept) {
  const cards = await run.cards();
  // In this order, or a place taken just after hiding could pass for one in sight.
  const { state: scene } = await run.state<Snapshot["scene"]>();
  return { seq: cards.seq, pieces: piecesIn({ cards, scene }, tokens, kept) };
}
