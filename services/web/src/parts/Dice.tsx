import type { DiceNeeded, Schemas } from "shadowlog-client";
import { Labelled, textIn } from "./controls";
import type { Dialogs } from "./dialogs";
import { count } from "./words";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const OUTLINES: Partial<Record<number, string>> = {
  4: "15,2 29,27 1,27",
  8: "15,1 29,15 15,29 1,15",
  10: "15,1 29,12 26,21 15,29 4,21 1,12",
  12: "15,1 29,11 24,28 6,28 1,11",
  20: "15,1 28,8 28,22 15,29 2,22 2,8",
};

function Die({ face, sides }: { face: number; sides: number }) {
  const pips = sides === 6 ? PIPS[face - 1] : undefined;
  return (
    <svg
      class={`die ${face >= sides ? "top" : face === 1 ? "bottom" : ""}`}
      viewBox="0 0 30 30"
      role="img"
      aria-label={`d${sides}: ${face}`}
    >
      {OUTLINES[sides] ? <polygon points={OUTLINES[sides]} /> : <rect x={2} y={2} width={26} height={26} rx={6} />}
      {pips?.map((at) => <circle cx={8.5 + (at % 3) * 6.5} cy={8.5 + Math.floor(at / 3) * 6.5} r={2.3} />) ?? (
        <text x={15} y={sides === 4 ? 24 : 19.5}>
          {face}
        </text>
      )}
    </svg>
  );
}

export const Eyes = ({ audience }: { audience: Schemas["Roll"]["audience"] | undefined }) =>
  audience && audience !== "table" ? (
    <span class={`eyes ${audience}`}>{audience === "gm" ? "GM only" : "private"}</span>
  ) : null;

export const Rolls = ({ rolls }: { rolls: Schemas["Roll"][] }) => (
  <div class="rolls">
    {rolls.map((roll) => (
      <figure class="roll">
        <div>
          {roll.faces.map((face) => (
            <Die face={face} sides={roll.sides} />
          ))}
        </div>
        <figcaption>
          {roll.caption}
          {roll.source !== "service" && " · thrown by hand"}
          <Eyes audience={roll.audience} />
        </figcaption>
      </figure>
    ))}
  </div>
);

type Wanted = Omit<DiceNeeded, "label" | "character">;

/** Checked here, so that a slip costs only this roll and not those typed before it. */
function facesIn(typed: string, { count: wanted, sides, explodes }: Wanted): number[] {
  const dice = typed
    .replace(/\s*\+\s*/g, "+")
    .split(/[\s,]+/)
    .filter(Boolean);
  if (dice.length !== wanted)
    throw new Error(`That is ${count(dice.length, "die", "dice")}, and this roll has ${wanted}.`);
  const most = sides * (explodes + 1);
  return dice.map((die) => {
    const face = /^\d+(\+\d+)*$/.test(die) ? die.split("+").reduce((sum, part) => sum + Number(part), 0) : 0;
    if (face < 1 || face > most) throw new Error(`A d${sides} cannot show “${die}”.`);
    if (face % sides === 0 && face < most)
      throw new Error(`A ${sides} is thrown again and added. Type it as ${die}+3, for example.`);
    return face;
  });
}

export function askForDice(dialogs: Dialogs, needed: Wanted): Promise<number[]> {
  const { caption, count: dice, sides, explodes } = needed;
  const content = (
    <>
      <Labelled label="Faces, with spaces between">
        <input name="faces" autocomplete="off" />
      </Labelled>
      {explodes > 0 && (
        <p class="muted">
          A {sides} is thrown again and added: type {sides}+3.
        </p>
      )}
    </>
  );
  return dialogs.form(`Roll ${dice}d${sides} for ${caption}`, "Use these dice", content, (data) =>
    facesIn(textIn(data, "faces"), needed),
  );
}
