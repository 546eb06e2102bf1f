// Dice drawn as dice, and asking the table for its own.
import { dialog, form, h, labelled, submit, svg } from "./dom.js";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const OUTLINES = {
  4: "15,2 29,27 1,27",
  8: "15,1 29,15 15,29 1,15",
  10: "15,1 29,12 26,21 15,29 4,21 1,12",
  12: "15,1 29,11 24,28 6,28 1,11",
  20: "15,1 28,8 28,22 15,29 2,22 2,8",
};

function drawDie(face, sides) {
  const outline = OUTLINES[sides] ? svg("polygon", { points: OUTLINES[sides] }) : svg("rect", { x: 2, y: 2, width: 26, height: 26, rx: 6 });
  const pip = (at) => svg("circle", { cx: 8.5 + (at % 3) * 6.5, cy: 8.5 + Math.floor(at / 3) * 6.5, r: 2.3 });
  const marks = sides === 6 && face <= 6 ? PIPS[face - 1].map(pip) : svg("text", { x: 15, y: sides === 4 ? 24 : 19.5 }, String(face));
  const kind = face >= sides ? ".top" : face === 1 ? ".bottom" : "";
  return svg(`svg.die${kind}`, { viewBox: "0 0 30 30", role: "img", "aria-label": `d${sides}: ${face}` }, outline, marks);
}

const rollName = (label) => label.replace(/#\d+$/, "").replaceAll("_", " ").replace(":", " · ");

export const drawRoll = (roll, note) =>
  h(
    "figure.roll",
    h("div", roll.faces.map((face) => drawDie(face, roll.sides))),
    h("figcaption", rollName(roll.label), roll.source !== "service" && ` · ${roll.source} dice`, note),
  );

export function askForDice({ label, count, sides, explodes }) {
  const faces = h("input", { autocomplete: "off" });
  const isPossible = (face) => Number.isInteger(face) && face >= 1 && face <= sides * (explodes + 1);
  const help = explodes ? `A ${sides} is thrown again and added: enter each die's total.` : "";
  return dialog(`Roll ${count}d${sides} for ${rollName(label)}`, (done) =>
    form([labelled("Faces, with spaces between", faces), help && h("p.muted", help), submit("Use these dice")], () => {
      const thrown = faces.value.trim().split(/[\s,]+/).map(Number);
      if (thrown.length !== count || !thrown.every(isPossible)) throw new Error(`Enter ${count} of the faces of a d${sides}.`);
      done(thrown);
    }),
  );
}
