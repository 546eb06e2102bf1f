// A drag is held back until the rules have allowed it, so a refused move never leaves this browser.
import { seated, type Play } from "../session";
import { complain, tell } from "../text";
import { cardFor, cardOf } from "../tokens/binding";
import { remember } from "./following";
import { cornerOf, isSame, type Scale } from "./scale";
import { standingOn, theMap } from "./standing";
import { isOurs, jump, walk } from "./walking";

type Movement = TokenDocument.MovementOperation;

const asking = new Set<TokenDocument>();

async function ask(play: Play, map: Scale, token: TokenDocument, character: string, movement: Movement) {
  // Foundry adds a waypoint for each square on the way, and their zigzag is longer than the line.
  const path = [...movement.passed.waypoints, ...movement.pending.waypoints].filter((it) => !it.intermediate);
  const via = path.map((it) => map.placeOf(token, it));
  const [at, from] = [via.pop(), cornerOf(token)];
  const isFree = play.isGm && (!cardFor(play, character)?.at || path.every((it) => it.action === "displace"));
  remember(token);
  const answer = await play.send(isFree ? { type: "place", character, at } : { type: "move_to", character, at, via });
  if ("warnings" in answer) answer.warnings?.forEach(tell);

  const reached = cardFor(play, character)?.at;
  if (!reached || map.isAt(token, reached) || !isSame(from, cornerOf(token))) return;
  const { method, autoRotate, showRuler, constrainOptions } = movement;
  const waypoints = path.map(({ x, y, elevation, action, snapped, explicit, checkpoint }) => {
    return { x, y, elevation, action, snapped, explicit, checkpoint };
  });
  // A rule may have stopped them on the way.
  if (!map.isAt(token, reached, path.at(-1))) await jump(token, map.cornerAt(token, reached));
  else void walk(token, waypoints, { method, autoRotate, showRuler, constrainOptions }).catch(complain);
}

/** A change of height or size is no move, and the later legs of a path were allowed with its first. */
function isAMove({ origin, destination, passed, pending, chain }: Movement) {
  if (chain.length || origin.width !== destination.width || origin.height !== destination.height) return false;
  return [...passed.waypoints, ...pending.waypoints].some((it) => !isSame(it, origin));
}

export function takeDrags() {
  Hooks.on("preMoveToken", (token, movement, options) => {
    const [play, map] = [seated.peek(), theMap()];
    const character = play && cardOf(play, token)?.character;
    if (!play || !map || !character || isOurs(options) || !isAMove(movement)) return;
    if (play.now.peek().summary.closed || standingOn(map, play).get(character) !== token) return;
    // An arrow key that is held down would otherwise send the same step many times.
    if (asking.has(token)) return false;
    asking.add(token);
    void ask(play, map, token, character, movement)
      .catch(complain)
      .finally(() => asking.delete(token));
    return false;
  });
}
