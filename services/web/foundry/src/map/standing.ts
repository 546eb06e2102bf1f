// Which token gives each character their place. The map is the active scene, so the GM can prepare any other.
import type { Play } from "../session";
import { MODULE, whoAndWhere } from "../settings";
import { cardOf, isInSight } from "../tokens/binding";
import { gridScaleOf, Scale } from "./scale";

export function theMap(): Scale | undefined {
  const scene = game.scenes.active;
  const grid = scene && gridScaleOf(scene);
  return scene && grid ? new Scale(scene, grid) : undefined;
}

/** By character, the stamp of the token that they were last placed from. The unseen are kept in this browser. */
export const LEDGERS = {
  placed: (play: Play) => play.run.id,
  placedUnseen: (play: Play) => `${whoAndWhere()}.${play.run.id}`,
};
export type Ledger = keyof typeof LEDGERS;

export const stampsIn = (ledger: Ledger, play: Play) => game.settings.get(MODULE, ledger)[LEDGERS[ledger](play)] ?? {};
export const stampsOf = (play: Play) => ({ ...stampsIn("placedUnseen", play), ...stampsIn("placed", play) });

/** Players are told the place of everyone in sight, so a token that is hidden from them must not give one. */
export const isWithheld = (play: Play, token: TokenDocument, character: string) =>
  token.hidden && isInSight(play, character);

/** A copy of a token is bound as well, but the character stays with the one that they were placed from. */
export function standingOn({ scene }: Scale, play: Play): Map<string, TokenDocument> {
  const [standing, stamps] = [new Map<string, TokenDocument>(), stampsOf(play)];
  for (const token of scene.tokens.contents) {
    const character = cardOf(play, token)?.character;
    if (!character || isWithheld(play, token, character)) continue;
    if (!standing.has(character) || stamps[character]?.startsWith(`${token.uuid} `)) standing.set(character, token);
  }
  return standing;
}
