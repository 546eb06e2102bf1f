// Health on a shape's tracker. It is never sent to PlanarAlly's server: each browser shows what its own seat may see.
import type { Api, Tracker } from "./api";
import type { Board, Piece } from "./board";

const UUID = "shadowlog-health";
const HERE_ONLY = { ui: true, server: false };

function trackerOf({ health, conditions }: Piece["card"], isGm: boolean): Tracker | undefined {
  if (!health) return undefined;
  return {
    uuid: UUID,
    name: ["Health", ...(conditions ?? []).map((it) => it.label)].join(", "),
    value: health.value,
    maxvalue: health.max,
    // Pasting a shape saves its trackers. One that is not `visible` then stays from those who do not own it.
    visible: !isGm,
    draw: true,
    primaryColor: "#12806f",
    secondaryColor: "#0b0e16",
  };
}

function show({ systems: { trackers } }: Api, shape: number, wanted: Tracker | undefined) {
  const shown = trackers.get(shape, UUID, false);
  if (!wanted) return shown && trackers.remove(shape, UUID, HERE_ONLY);
  if (!shown) trackers.add(shape, wanted, HERE_ONLY);
  else if (JSON.stringify(shown) !== JSON.stringify(wanted)) trackers.update(shape, UUID, wanted, HERE_ONLY);
}

/** Takes it off every other shape. */
export function showHealth(board: Board, pieces: Piece[]) {
  const wanted = new Map(pieces.map((it) => [it.shape.id, trackerOf(it.card, board.game.isGm)]));
  for (const { id } of board.shapes()) show(board.api, id, wanted.get(id));
}
