// Which token is which character. Players receive the metadata of every token, hidden or not, so a binding is written
// there only while the table can see the character. Until then it is kept in the GM's browser.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import type { Game } from "../game";
import { STAMP } from "./drags";
import type { Kept } from "./kept";

export const CHARACTER = "shadowlog/character";

const privately = (token: Item) => `token/${token.id}`;
const formerly = (token: Item) => `was/${token.id}`;

function published(token: Item): string | undefined {
  const character = token.metadata[CHARACTER];
  return typeof character === "string" ? character : undefined;
}

export const characterOf = (token: Item, kept: Kept) => kept.get(privately(token)) ?? published(token);

/** Whether it was this browser that took the token from them. Another GM's may only have hidden the binding. */
export const wasUnbound = (token: Item, character: string, kept: Kept) => kept.get(formerly(token)) === character;

/** It binds in private, and leaves it to `settle` whether the table may know. */
export async function bind(tokens: Item[], character: string | undefined, kept: Kept) {
  for (const token of tokens) {
    const before = characterOf(token, kept);
    kept.set(privately(token), character);
    // Second, since `settle` forgets this while the token is still theirs.
    kept.set(formerly(token), before);
  }
  if (!character) await publish(new Map(tokens.map((it) => [it.id, undefined])));
}

/** Moves each binding to where it now belongs. Only a GM's seat knows enough to. */
export async function settle(tokens: Item[], game: Game, kept: Kept) {
  const { characters } = game.now.value.scene;
  const changes = new Map<string, string | undefined>();
  const shared: [string, string][] = [];
  for (const token of tokens) {
    const character = characterOf(token, kept);
    if (character === undefined) continue;
    if (wasUnbound(token, character, kept)) kept.set(formerly(token), undefined);
    // An unknown id goes the way of a hidden one, or a player could try guesses on their own token.
    const inSight = Object.hasOwn(characters, character) && !characters[character]?.hidden;
    if (inSight) shared.push([privately(token), character]);
    else if (kept.get(privately(token)) === undefined) kept.set(privately(token), character);
    const wanted = inSight ? character : undefined;
    if (published(token) !== wanted) changes.set(token.id, wanted);
  }
  await publish(changes);
  for (const [name, character] of shared) if (kept.get(name) === character) kept.set(name, undefined);
}

async function publish(changes: Map<string, string | undefined>) {
  if (!changes.size) return;
  await OBR.scene.items.updateItems([...changes.keys()], (tokens) => {
    for (const token of tokens) {
      const character = changes.get(token.id);
      if (character) token.metadata[CHARACTER] = character;
      else for (const name of [CHARACTER, STAMP]) delete token.metadata[name];
    }
  });
}
