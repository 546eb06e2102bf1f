// The map is drawn in metres. The service counts in centimetres.
import type { Place } from "./scale";

export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The side of a square. */
  step: number;
}

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 100_000];
const MOST_SQUARES = 30;
const FEWEST_METRES = 10;

export const metres = (cm: number) => cm / 100;

export const said = ({ x_cm, y_cm }: Place) => `${metres(x_cm)}, ${metres(y_cm)}`;

export const between = (one: Place, other: Place) =>
  Math.ceil(metres(Math.hypot(one.x_cm - other.x_cm, one.y_cm - other.y_cm)));

/** Around all the places, with room to move, in the shape of the picture. */
export function frameOf(places: Place[], aspect: number, zoom: number): Frame {
  const span = (values: number[]) => {
    const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
    return [metres(least + most) / 2, metres(most - least) * 1.3 + FEWEST_METRES] as const;
  };
  const [x, across] = span(places.map((it) => it.x_cm));
  const [y, down] = span(places.map((it) => it.y_cm));
  const width = Math.max(across, down * aspect) * zoom;
  const step = STEPS.find((it) => width / it <= MOST_SQUARES) ?? 1_000_000;
  return { x: x - width / 2, y: y - width / aspect / 2, width, height: width / aspect, step };
}

export const lines = (from: number, length: number, step: number) =>
  Array.from({ length: Math.ceil(length / step) }, (_, i) => (Math.ceil(from / step) + i) * step);
