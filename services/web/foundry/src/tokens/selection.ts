// The selected token is who acts, and the targeted token is at whom.
import type { Schemas } from "shadowlog-client";
import { whileSeated, type Play } from "../session";
import { cardOf, rebound } from "./binding";

/** With several, nobody is the obvious one. */
function onlyOneOf(play: Play, tokens: Iterable<Token>): string | undefined {
  const [first, ...others] = tokens;
  return (first && !others.length && cardOf(play, first.document)?.character) || undefined;
}

const selected = (play: Play) => onlyOneOf(play, canvas.tokens?.controlled ?? []);
const targeted = (play: Play) => onlyOneOf(play, game.user.targets);

export function followSelection() {
  whileSeated((play) => {
    const choose = () => void (play.chosen.value = selected(play));
    const aim = () => void (play.target.value = targeted(play));
    const onControl = Hooks.on("controlToken", choose);
    const onTarget = Hooks.on("targetToken", (user) => void (user === game.user && aim()));
    const stop = rebound.subscribe(() => void [choose(), aim()]);
    return () => {
      Hooks.off("controlToken", onControl);
      Hooks.off("targetToken", onTarget);
      stop();
    };
  });
}

/** The field that names this command's target, if the command leaves it empty. */
async function unaimed(play: Play, command: Schemas["Check"]["command"]) {
  const fields = (command ?? {}) as Record<string, unknown>;
  if (typeof fields.character !== "string") return undefined;
  const { actions } = await play.run.actions(fields.character);
  const field = actions.find((it) => it.aims_at && it.command.type === fields.type)?.aims_at;
  return field && ![fields[field] ?? []].flat().length ? field : undefined;
}

/** Fills in only what the server says that a line lacks, so whatever was typed wins. */
export async function withTokens(play: Play, line: string): Promise<string> {
  const [actor, target] = [selected(play), targeted(play)];
  if (!actor && !target) return line;
  let check = await play.run.check(line);
  if (actor && play.controls(actor) && check.problem?.needs === "character") {
    line = `${line} character=${actor}`;
    check = await play.run.check(line);
  }
  if (!target || !check.problem) return line;
  const field = check.problem.needs ?? (await unaimed(play, check.command));
  if (!field || field === "character") return line;
  const aimed = `${line} ${field}=${target}`;
  // The reading has a name in place of the id only if that field is for a character.
  const { line: read, problem } = await play.run.check(aimed);
  // The line was aimed in another way, such as at a place.
  if (!check.problem.needs && problem?.code === "invalid") return line;
  return read?.includes(play.nameOf(target)) ? aimed : line;
}
