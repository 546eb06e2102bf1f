// Owlbear has no event for a drag. It is a change of position that the extension did not make.
import OBR, { type Item, type Vector2 } from "@owlbear-rodeo/sdk";

/** It changes with each move that the extension makes, so that no tab takes that move for a drag. */
export const STAMP = "shadowlog/put";
const TIME_TO_SEND_MS = 3000;

export interface Drag {
  token: Item;
  from: Vector2;
}

const samePoint = (a: Vector2, b?: Vector2) => a.x === b?.x && a.y === b.y;

export class Drags {
  /** This user's, oldest first. Each browser sends its own, so a move has the rights of whoever made it. */
  readonly mine: Drag[] = [];
  private readonly others = new Map<string, ReturnType<typeof setTimeout>>();
  private last?: Map<string, Item>;

  constructor(private readonly onTimeUp: () => void) {}

  /** A scene's first items come with no event. */
  startFrom(items: Item[]) {
    this.last ??= new Map(items.map((it) => [it.id, it]));
  }

  notice(items: Item[]) {
    for (const token of items) {
      const before = this.last?.get(token.id);
      if (!before || samePoint(before.position, token.position)) continue;
      this.stopWaiting(token);
      if (before.metadata[STAMP] !== token.metadata[STAMP]) continue;
      if (token.lastModifiedUserId === OBR.player.id) this.mine.push({ token, from: before.position });
      else this.waitFor(token);
    }
    this.last = new Map(items.map((it) => [it.id, it]));
  }

  forgetScene() {
    this.last = undefined;
    this.mine.length = 0;
  }

  /** Whether a drag of it may still be on its way to the record. */
  isUnderWay = ({ id, position }: Item) =>
    this.others.has(id) ||
    this.mine.some((it) => it.token.id === id) ||
    !samePoint(position, this.last?.get(id)?.position);

  stopWaiting({ id }: Item) {
    clearTimeout(this.others.get(id));
    this.others.delete(id);
  }

  private waitFor(token: Item) {
    const giveUp = () => (this.stopWaiting(token), this.onTimeUp());
    this.others.set(token.id, setTimeout(giveUp, TIME_TO_SEND_MS));
  }
}

/** It leaves a token that has been dragged on since it was read. */
export const put = (token: Item, position: Vector2) =>
  OBR.scene.items.updateItems([token.id], ([now]) => {
    if (!now || !samePoint(now.position, token.position)) return;
    now.position = position;
    now.metadata[STAMP] = Math.random();
  });
