// Between a scene's pixels and Shadowlog's centimetres.
import OBR, { type Vector2 } from "@owlbear-rodeo/sdk";
import type { Schemas } from "shadowlog-client";

export type Place = Schemas["Place"];

const UNITS: [RegExp, number][] = [
  [/^(m|м|met(er|re)s?)$/, 100],
  [/^(ft|feet|foot|')$/, 30.48],
  [/^(yds?|yards?)$/, 91.44],
  [/^(km|км)$/, 100_000],
  [/^(mi|miles?)$/, 160_934.4],
];

export class Scale {
  constructor(readonly cmPerPixel: number) {}

  placeOf = ({ x, y }: Vector2): Place => ({
    x_cm: Math.round(x * this.cmPerPixel),
    y_cm: Math.round(y * this.cmPerPixel),
  });

  pointOf = ({ x_cm, y_cm }: Place): Vector2 => ({ x: x_cm / this.cmPerPixel, y: y_cm / this.cmPerPixel });
}

export const samePlace = (a?: Place | null, b?: Place | null) => a?.x_cm === b?.x_cm && a?.y_cm === b?.y_cm;

/** Or why the scene has none, since a guess would range every shot wrongly. */
export async function readScale(): Promise<Scale | string> {
  const { grid } = OBR.scene;
  const [dpi, type, { raw, parsed }] = await Promise.all([grid.getDpi(), grid.getType(), grid.getScale()]);
  if (type === "ISOMETRIC" || type === "DIMETRIC") return "Shadowlog measures only square and hex grids.";
  const unit = parsed.unit.trim().toLowerCase().replace(/\.$/, "");
  const cm = parsed.multiplier * (UNITS.find(([names]) => names.test(unit))?.[1] ?? 0);
  return cm > 0 ? new Scale(cm / dpi) : `Shadowlog cannot read the grid scale "${raw}". Use one like 2m or 5ft.`;
}
