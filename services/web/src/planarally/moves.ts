// PlanarAlly has no hook for a drag, so a drag is played as a move just before the next action.
import { Problem, type Draft } from "shadowlog-client";
import type { Game } from "../game";
import { samePlace } from "../map/scale";
import { hasStrayed, type Board, type Piece } from "./board";

/** Besides each game's own commands, whose names have a dot. */
const DEPEND_ON_PLACES = ["next_turn", "set_cover", "start_fight", "end_fight", "set_hidden"];

export const namesOf = (pieces: Piece[]) => pieces.map((it) => it.card.title).join(", ");

/** A dispute, a correction, the answer to a question or a line that cannot be read moves nobody. */
function isAction(command: Draft | null): boolean {
  if (!command || command.prompt) return false;
  if (command.type === "request") return isAction(command.command as Draft);
  if (command.type === "batch") return (command.commands as Draft[]).some(isAction);
  return command.type.includes(".") || DEPEND_ON_PLACES.includes(command.type);
}

const commandIn = async ({ run }: Game, sent: Draft | string, character?: string) =>
  typeof sent === "string" ? ((await run.check(sent, { character })).command as Draft | null) : sent;

async function playMove(board: Board, { character, here, card }: Piece) {
  let refusal: string | undefined;
  try {
    await board.game.send({ type: "move_to", character, at: here });
  } catch (error) {
    if (!(error instanceof Problem) || error.status >= 429) throw error;
    refusal = error.message;
    // Someone else may have played this very drag a moment ago.
    await board.game.refresh();
  }
  // The rules can stop a move half way, or hold it for the GM.
  const after = board.pieceOf(character);
  if (here && samePlace(here, after?.card.at)) return;
  if (after && board.mayMove(after)) await board.putBack(after);
  throw new Error(`${card.title} did not get there, so nothing more was played. ${refusal ?? "See the log."}`);
}

export async function playMoves(board: Board) {
  for (const { character } of board.pieces().filter(hasStrayed)) {
    // One move can carry someone else along.
    const piece = board.pieceOf(character);
    if (piece && hasStrayed(piece) && board.game.controls(character)) await playMove(board, piece);
  }
}

/** Gives the function that stops it. */
export function moveBeforeActing(board: Board): () => void {
  const { game } = board;
  game.beforeSend = async (sent, character) => {
    const strayed = board.pieces().filter(hasStrayed);
    if (strayed.length && isAction(await commandIn(game, sent, character))) {
      const others = strayed.filter((it) => !game.controls(it.character));
      const meaning = `Moved on the map, but not yet played: ${namesOf(others)}. Ranges go by where they were.`;
      if (others.length) await game.dialogs.confirm("The map is ahead", meaning, "Act anyway", () => Promise.resolve());
      await playMoves(board);
    }
  };
  return () => (game.beforeSend = undefined);
}
