// Takes each token to its character's place, after a correction or a move that was played elsewhere.
import type { Scene as RunState } from "../../../src/game";
import { pause } from "../leader";
import type { Play } from "../session";
import { cardFor, isInSight, isUnseen } from "../tokens/binding";
import { cornerOf, isSame, type Corner, type Place, type Scale } from "./scale";
import { stampsOf, standingOn } from "./standing";
import { jump } from "./walking";

/** Whoever dragged it gets this long to start it along its path. */
const HEAD_START_MS = 500;

const trodden = new Map<string, Corner[]>();

export function remember(token: TokenDocument) {
  const [corners, corner] = [trodden.get(token.uuid) ?? [], cornerOf(token)];
  if (!corners.some((it) => isSame(it, corner))) trodden.set(token.uuid, [...corners, corner]);
}

/** Foundry tells every browser where a token is, so a secret place is used only if the token has been there before. */
function cornerFor(map: Scale, token: TokenDocument, at: Place | null | undefined, isSecret: boolean) {
  if (!at || map.isAt(token, at) || ["pending", "paused"].includes(token.movement.state)) return undefined;
  return isSecret ? trodden.get(token.uuid)?.find((it) => map.isAt(token, at, it)) : map.cornerAt(token, at);
}

export async function followPlaces(play: Play, map: Scale, isLeader: boolean) {
  const stamps = stampsOf(play);
  const ours = [...standingOn(map, play)].filter(
    ([character, token]) => (isLeader || isUnseen(token)) && stamps[character] === map.stampOf(token),
  );
  for (const [, token] of ours) remember(token);
  const astray = ours
    .filter(([character, token]) => cornerFor(map, token, cardFor(play, character)?.at, !isInSight(play, character)))
    .map(([character, token]) => ({ character, token, from: cornerOf(token) }));
  if (!astray.length) return;

  await pause(HEAD_START_MS);
  // A token can arrive before the entry that moved it. Who is hidden is read last, so it is never older than a place.
  const { cards } = await play.run.cards();
  const { characters } = (await play.run.state<RunState>()).state;
  for (const { character, token, from } of astray) {
    const { at } = cards.find((it) => it.character === character) ?? {};
    const corner = cornerFor(map, token, at, !characters[character] || !!characters[character].hidden);
    const isAsItWas = isSame(from, cornerOf(token)) && standingOn(map, play).get(character) === token;
    if (corner && isAsItWas) await jump(token, corner);
  }
}
