// Health above each bound token, and conditions below it. Foundry's own bars and status icons read actors, which every
// browser gets and each system shapes differently, so each browser draws what its seat can see.
import { effect } from "@preact/signals";
import type { Schemas } from "shadowlog-client";
import { seated } from "../session";
import { cardOf, rebound } from "./binding";

const [NIGHT, WHITE, TEAL, AMBER, RED] = [0x0b0e16, 0xe6ebf5, 0x3ee6d2, 0xffc857, 0xff7b7b];
const GAP = 2;

const worn = new WeakMap<Token, { look: string; marks: PIXI.Container[] }>();

function bar({ value, max }: Schemas["HealthBar"], { w, h }: Token) {
  const share = Math.max(0, Math.min(1, value / (max || 1)));
  const height = Math.max(8, Math.round(h / 12));
  const top = -height - GAP;
  const drawn = new PIXI.Graphics().beginFill(NIGHT).drawRect(0, top, w, height).endFill();
  drawn.beginFill(share > 0.5 ? TEAL : share > 0.25 ? AMBER : RED);
  return drawn.drawRect(1, top + 1, (w - 2) * share, height - 2).endFill();
}

function words(text: string, { w, h }: Token, where: "above" | "below") {
  const outlined = { fill: where === "above" ? WHITE : AMBER, stroke: NIGHT, strokeThickness: 4 };
  const drawn = new PIXI.Text(text, { ...outlined, fontSize: 16, align: "center", wordWrap: true, wordWrapWidth: w });
  drawn.anchor.set(0.5, where === "above" ? 1 : 0);
  drawn.position.set(w / 2, where === "above" ? -GAP : h + GAP);
  return drawn;
}

function draw(token: Token) {
  const play = seated.peek();
  const { health, subtitle, conditions = [] } = (play && cardOf(play, token.document)) ?? {};
  const labels = conditions.map((it) => it.label).join(", ");
  const look = JSON.stringify([health ?? subtitle, labels, token.w, token.h]);
  const old = worn.get(token);
  // Foundry refreshes a moving token at every frame, and may drop its children when it draws it afresh.
  if (old?.look === look && old.marks.every((it) => it.parent === token)) return;
  for (const mark of old?.marks ?? []) if (!mark.destroyed) mark.destroy();
  const marks: PIXI.Container[] = health ? [bar(health, token)] : subtitle ? [words(subtitle, token, "above")] : [];
  if (labels) marks.push(words(labels, token, "below"));
  for (const mark of marks) token.addChild(mark);
  worn.set(token, { look, marks });
}

export function drawMarks() {
  Hooks.on("refreshToken", draw);
  effect(() => {
    void [seated.value?.now.value, rebound.value];
    canvas.tokens?.placeables.forEach(draw);
  });
}
