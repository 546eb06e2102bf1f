// Between the board's points and Shadowlog's places.
import type { Schemas } from "shadowlog-client";
import type { Api, Point } from "./api";

export type Place = Schemas["Place"];

const POINTS_PER_CELL = 50;
const CM_IN: [RegExp, number][] = [
  [/^(m|met(er|re)s?)$/, 100],
  [/^(ft|foot|feet|')$/, 30.48],
  [/^(yds?|yards?)$/, 91.44],
  [/^(km|kilomet(er|re)s?)$/, 100_000],
  [/^(mi|miles?)$/, 160_934.4],
];

/** Nothing for a unit that is not known, since a guess would range every shot wrongly. */
export function cmPerPoint(api: Api): number | undefined {
  const { unitSize, unitSizeUnit } = api.systemsState.locationSettings.raw;
  const unit = unitSizeUnit.value.trim().toLowerCase().replace(/\.$/, "");
  const cm = CM_IN.find(([names]) => names.test(unit))?.[1];
  return cm && (cm * unitSize.value) / POINTS_PER_CELL;
}

export const placeOf = ({ x, y }: Point, scale: number): Place => ({
  x_cm: Math.round(x * scale),
  y_cm: Math.round(y * scale),
});

export const pointOf = ({ x_cm, y_cm }: Place, scale: number): Point => ({ x: x_cm / scale, y: y_cm / scale });

export const isSame = (one: Place, other?: Place | null) => one.x_cm === other?.x_cm && one.y_cm === other.y_cm;
