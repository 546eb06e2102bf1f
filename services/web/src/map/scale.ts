// Between a tabletop's pixels and a run's centimetres.
import type { Schemas } from "shadowlog-client";

export type Place = Schemas["Place"];
export interface Point {
  x: number;
  y: number;
}

/** A tabletop's unit is free text. */
const UNITS: [RegExp, number][] = [
  [/^(m|met(er|re|ro)s?|mètres?|м|метр(а|ов|ы)?)$/, 100],
  [/^(ft|feet|foot|['’′]|фт|фут(а|ов|ы)?)$/, 30.48],
  [/^(yds?|yards?)$/, 91.44],
  [/^(cm|centimet(er|re)s?|см)$/, 1],
  [/^(km|kilomet(er|re)s?|км)$/, 100_000],
  [/^(mi|miles?)$/, 160_934.4],
];

export const samePlace = (a?: Place | null, b?: Place | null) => a?.x_cm === b?.x_cm && a?.y_cm === b?.y_cm;

export class Scale {
  private constructor(readonly cmPerPixel: number) {}

  /** From a cell of the grid. Undefined if it is no length that we know, since a guess would range every shot wrongly. */
  static of(pixels: number, length: number, unit: string): Scale | undefined {
    const name = unit.trim().toLowerCase().replace(/\.$/, "");
    const cm = length * (UNITS.find(([names]) => names.test(name))?.[1] ?? 0);
    return cm > 0 ? new Scale(cm / pixels) : undefined;
  }

  placeOf = ({ x, y }: Point): Place => ({
    x_cm: Math.round(x * this.cmPerPixel),
    y_cm: Math.round(y * this.cmPerPixel),
  });

  pointOf = ({ x_cm, y_cm }: Place): Point => ({ x: x_cm / this.cmPerPixel, y: y_cm / this.cmPerPixel });
}
