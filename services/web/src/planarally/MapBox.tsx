// The panel's part about the map: binding, the target, and where the map and the record differ.
import { Button, Complaint, Labelled } from "../parts/controls";
import { useTask } from "../parts/tasks";
import { hasStrayed, type Board } from "./board";
import { namesOf, playMoves } from "./moves";
import type { Watch } from "./watch";

export function MapBox({ watch }: { watch: Watch }) {
  const { board } = watch;
  const { game } = board;
  const { pieces, selected } = watch.seen.value;
  // One task for all, since a refusal must outlast the button that led to it.
  const task = useTask();
  const run = (job: () => Promise<unknown>) => () => void task.run(job);
  const own = pieces.filter((it) => game.controls(it.character));
  const [strayed, unplaced] = [own.filter(hasStrayed), pieces.filter((it) => it.here && !it.card.at)];
  const target = game.now.value.cards.cards.find((it) => it.character && it.character === game.target.value);
  const [shape, second] = selected;

  async function placeAll() {
    for (const piece of board.pieces()) await board.place(piece);
  }
  const putAllBack = () => Promise.all(strayed.filter(board.mayMove).map((it) => board.putBack(it)));

  return (
    <section class="stack map" aria-label="The map">
      {game.isGm && shape && !second && <Binder key={shape} board={board} shape={shape} />}
      {target && (
        <div class="row">
          <span>
            Target: <strong>{target.title}</strong>
          </span>
          <Button kind="quiet" act={() => (game.target.value = undefined)}>
            Clear
          </Button>
        </div>
      )}
      {[...new Set(own.flatMap((it) => it.unread ?? []))].map((why) => (
        <p class="warning">{why} Until that changes, the position is not read.</p>
      ))}
      {unplaced.length > 0 && <p class="warning">Not placed, so no range is measured: {namesOf(unplaced)}.</p>}
      {strayed.length > 0 && <p>Moved, and played with the next action: {namesOf(strayed)}.</p>}
      <div class="row">
        {strayed.length > 0 && (
          <>
            <Button act={run(() => playMoves(board))}>Move now</Button>
            <Button act={run(putAllBack)}>Put back</Button>
          </>
        )}
        {game.isGm && strayed.length + unplaced.length > 0 && (
          <Button title="With no rule and no cost" act={run(placeAll)}>
            Place as they stand
          </Button>
        )}
      </div>
      <Complaint error={task.error ?? watch.error.value} />
    </section>
  );
}

function Binder({ board, shape }: { board: Board; shape: string }) {
  const task = useTask();
  const cards = board.game.now.value.cards.cards.filter((it) => it.character);
  const bind = (character: string) => void task.run(() => board.bind(shape, character || undefined));
  return (
    <>
      <Labelled label="The selected shape is">
        <select
          value={board.bindings.of(shape) ?? ""}
          disabled={task.busy}
          onChange={(it) => bind(it.currentTarget.value)}
        >
          <option value="">Nobody</option>
          {cards.map((it) => (
            <option key={it.id} value={it.character ?? ""}>
              {it.title}
            </option>
          ))}
        </select>
      </Labelled>
      <Complaint error={task.error} />
    </>
  );
}
