// Foundry's combat tracker shows the run's fight as a spectator sees it, and its buttons ask the run.
import type { Schemas } from "shadowlog-client";
import { keepUp } from "./chore";
import { leads } from "./leader";
import { standingOn, theMap } from "./map/standing";
import { isOurs, OURS } from "./map/walking";
import { seated, type Play } from "./session";
import { MODULE } from "./settings";
import { complain } from "./text";
import { cardFor, gameOf, isInSight, rebound } from "./tokens/binding";

const isFor = (play: Play, combat: Combat) => combat.getFlag(MODULE, "game") === gameOf(play);
const characterOf = (combatant: Combatant) => combatant.getFlag(MODULE, "character");
const has = (play: Play, character: string, ...conditions: string[]) =>
  !!cardFor(play, character)?.conditions?.some((it) => conditions.includes(it.id));

/** In a hidden fighter's turn, players are told that it is the next one's. */
function seenToBeUp(play: Play, { order, current }: Schemas["Turn"]) {
  if (!current || isInSight(play, current)) return current;
  return order.slice(order.indexOf(current)).find((it) => isInSight(play, it) && !has(play, it, "dead", "unconscious"));
}

/** The figure only counts down the order, since not every game has one or shows it. */
function rowsOf(play: Play, { order }: Schemas["Turn"]) {
  const map = theMap();
  const standing = map && standingOn(map, play);
  const seen = order.filter((it) => isInSight(play, it));
  return seen.map((character, i) => {
    const token = standing?.get(character);
    const ids = { sceneId: token?.parent?.id ?? null, tokenId: token?.id ?? null, actorId: token?.actorId ?? null };
    const shown = { name: play.nameOf(character), initiative: seen.length - i, defeated: has(play, character, "dead") };
    return { character, data: { ...ids, ...shown } };
  });
}

async function fill(combat: Combat, rows: ReturnType<typeof rowsOf>) {
  const found = rows.map((row) => ({ ...row, old: combat.combatants.find((it) => characterOf(it) === row.character) }));
  const gone = combat.combatants.filter((it) => !found.some(({ old }) => old === it)).map((it) => it.id ?? "");
  const come = found.flatMap(({ old, data, character }) =>
    old ? [] : { ...data, flags: { [MODULE]: { character } } },
  );
  const changed = found.flatMap(({ old, data }) => {
    const differs = old && Object.entries(data).some(([name, it]) => old._source[name as keyof typeof data] !== it);
    return differs ? { ...data, _id: old.id } : [];
  });
  if (gone.length) await combat.deleteEmbeddedDocuments("Combatant", gone);
  if (changed.length) await combat.updateEmbeddedDocuments("Combatant", changed);
  if (come.length) await combat.createEmbeddedDocuments("Combatant", come);
}

async function follow(play: Play) {
  if (!(await leads())) return;
  const { turn } = play.now.peek().cards;
  const rows = turn ? rowsOf(play, turn) : [];
  const up = turn && seenToBeUp(play, turn);
  const ours = (game.combats.contents as unknown as Combat[]).filter((it) => isFor(play, it));
  // A fight among the hidden alone is itself a secret.
  for (const combat of ours.slice(rows.length ? 1 : 0)) await combat.delete({ ...OURS });
  if (!turn || !rows.length) return;

  const flags = { [MODULE]: { game: gameOf(play) } };
  const combat = ours[0] ?? (await Combat.implementation.create({ active: true, flags }));
  if (!combat) return;
  await fill(combat, rows);
  const index = combat.turns.findIndex((it) => characterOf(it) === up);
  const now = { round: turn.round, turn: index < 0 ? null : index };
  if (combat.round !== now.round || combat.turn !== now.turn) await combat.update(now, { ...OURS });
}

/** Foundry's Next Turn also changes the round, but only after the last fighter. */
function isNextTurn({ turns, turn, round }: Combat, to: number | null | undefined, direction: number) {
  const isLast = turn === null || turns.slice(turn + 1).every((it) => it.defeated);
  return direction > 0 && ((to ?? round) === round || isLast);
}

function takeButtons() {
  let asking = false;
  function ask(play: Play, command: { type: string; character?: string | null }) {
    if (!asking)
      void play
        .send(command)
        .catch(complain)
        .finally(() => (asking = false));
    asking = true;
  }

  Hooks.on("preUpdateCombat", (combat, changes, options) => {
    const [play, { direction }] = [seated.peek(), options as { direction?: number }];
    if (!play || !isFor(play, combat) || !direction) return;
    if (isNextTurn(combat, changes.round, direction))
      ask(play, { type: "next_turn", character: play.now.peek().cards.turn?.current });
    else complain("Shadowlog keeps this fight, a turn at a time. To go back, the GM types /sl undo.");
    return false;
  });
  Hooks.on("preDeleteCombat", (combat, options) => {
    const play = seated.peek();
    if (!play || !isFor(play, combat) || isOurs(options) || play.now.peek().summary.closed) return;
    ask(play, { type: "end_fight" });
    return false;
  });
}

export function keepTheTracker() {
  takeButtons();
  keepUp({
    what: "the combat tracker",
    hooks: [
      ...(["updateCombat", "deleteCombat", "createCombatant", "updateCombatant", "deleteCombatant"] as const),
      ...(["createToken", "updateToken", "deleteToken", "updateScene"] as const),
    ],
    watch: (wake) => rebound.subscribe(wake),
    workFor: (play) => () => follow(play),
  });
}
