// Keeps the board and the game in step. PlanarAlly tells a mod of no change, so this looks a few times a second.
import { signal } from "@preact/signals";
import type { Board, Piece } from "./board";
import { tellInChat } from "./chat";
import { Follower } from "./follow";
import type { Kept } from "./kept";
import { moveBeforeActing } from "./moves";
import { showHealth } from "./trackers";

const LOOK_MS = 250;

export class Watch {
  /** What the panel draws from. */
  readonly seen = signal<{ pieces: Piece[]; selected: string[] }>({ pieces: [], selected: [] });
  readonly error = signal<unknown>(undefined);
  private readonly follower: Follower;
  private readonly stops: (() => void)[];
  private gist = "";

  constructor(
    readonly board: Board,
    kept: Kept,
  ) {
    this.follower = new Follower(board, kept);
    const look = () => this.look();
    const timer = setInterval(look, LOOK_MS);
    // A click selects, and the panel must not go on offering to bind the shape before it.
    addEventListener("click", look, true);
    this.stops = [
      () => clearInterval(timer),
      () => removeEventListener("click", look, true),
      // At once, or an action sent just after a correction would take the old position for a drag.
      board.game.now.subscribe(look),
      moveBeforeActing(board),
      tellInChat(board.api, board.game, this.complain),
      () => showHealth(board, []),
    ];
  }

  stop = () => this.stops.forEach((stop) => stop());

  private complain = (error: unknown) => void (this.error.value = error);

  private look() {
    const { api, game, bindings } = this.board;
    if (!api.systemsState.game.raw.boardInitialized) return;
    const pieces = this.board.pieces();
    showHealth(this.board, pieces);
    for (const piece of pieces) {
      if (game.isGm) bindings.set(piece.uuid, piece.character, piece.hidden);
      this.follower.follow(piece).catch(this.complain);
    }
    const selected = [...api.systemsState.selected.raw.selected].flatMap((it) => api.getGlobalId(it) ?? []);
    if (selected.join() !== this.seen.peek().selected.join()) this.aim(selected, pieces);
    const gist = JSON.stringify([
      selected,
      pieces.map((it) => [it.uuid, it.here, it.unread, it.card.title, it.card.at]),
    ]);
    if (gist !== this.gist) this.seen.value = { pieces, selected };
    this.gist = gist;
  }

  /** Selecting your own shape acts as it. Any other, or a second one, is the target. */
  private aim(selected: string[], pieces: Piece[]) {
    const { game } = this.board;
    const characters = selected.flatMap((uuid) => pieces.find((it) => it.uuid === uuid)?.character ?? []);
    const actor = characters.find(game.controls);
    const target = characters.find((it) => it !== actor);
    if (actor) game.chosen.value = actor;
    if (target) game.target.value = target;
  }
}
