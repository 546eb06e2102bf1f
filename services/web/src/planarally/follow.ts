// When the record gives a character another place, as it does when a move is voided, the shape goes there.
import type { Shape } from "./api";
import { hasStrayed, type Board, type Piece } from "./board";
import type { Kept } from "./kept";

const SECRET = "secret";

export class Follower {
  /** By the shape's object, which is made anew whenever PlanarAlly loads it at its saved position. */
  private readonly followed = new WeakMap<Shape, string>();

  constructor(
    private readonly board: Board,
    private readonly kept: Kept,
  ) {}

  /** Only a change in the record moves a shape. Any other difference is a drag that is yet to be played. */
  async follow(piece: Piece) {
    const { shape, uuid, character, card, hidden, here } = piece;
    const now = JSON.stringify([character, card.at ?? null, hidden]);
    if (!here || this.followed.get(shape) === now) return;
    // It is kept, so that a move voided while the room was shut is not played again from the old position.
    const before = this.followed.get(shape) ?? this.kept.get(`place ${uuid}`);
    const wasSecret = this.kept.get(`place ${uuid}`) === SECRET;
    this.followed.set(shape, now);
    this.kept.set(`place ${uuid}`, hidden ? SECRET : now);
    if (!before || before === now || !this.board.mayMove(piece)) return;
    // PlanarAlly was not told where a hidden character went, though the shape stands right on this screen.
    if (hasStrayed(piece) || wasSecret) await this.board.putBack(piece);
  }
}
