// The selected token is who acts, and the targeted token is at whom.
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

/** Fills in only what the server says that a line lacks, so whatever was typed wins. */
export async function withTokens(play: Play, line: string): Promise<string> {
  const [actor, target] = [selected(play), targeted(play)];
  if (!actor && !target) return line;
  let { problem } = await play.run.check(line);
  if (actor && play.controls(actor) && problem?.needs === "character") {
    line = `${line} character=${actor}`;
    ({ problem } = await play.run.check(line));
  }
  if (!target || !problem?.needs || problem.needs === "character") return line;
  const aimed = `${line} ${problem.needs}=${target}`;
  // The reading has a name in place of the id only if that field is for a character.
  const read = (await play.run.check(aimed)).line;
  return read?.includes(play.nameOf(target)) ? aimed : line;
}
