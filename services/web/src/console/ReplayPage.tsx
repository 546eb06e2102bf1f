// The run step by step. A step's sentences and sheets are loaded together, from one history.
import { useEffect, useState } from "preact/hooks";
import type { Entry } from "shadowlog-client";
import { useGame } from "../game";
import { MapView, placed } from "../map/MapView";
import { Card } from "../parts/Card";
import { Await, Fold } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { gameTime } from "../parts/words";
import { Outcome, headlineOf } from "../timeline/Outcome";
import { allEntries, insertions, placeOf } from "../timeline/reading";
import { Trends } from "./charts";
import type { PageProps } from "./place";

const STEP_MS = 2000;

type History = "corrected" | "recorded";

function Step({ entry, history }: { entry: Entry; history: History }) {
  if (entry.hidden) return <p class="muted">{headlineOf(entry)}</p>;
  if (history === "recorded") return <Outcome telling={entry.original ?? entry} />;
  if (entry.status === "voided" || entry.status === "dropped")
    return <p class="muted">This step was taken back, and changes nothing.</p>;
  return <Outcome telling={entry} />;
}

export function ReplayPage({ place }: PageProps) {
  const game = useGame();
  const head = game.now.value.summary.seq;
  const [at, setAt] = useState(Math.min(Number(place.at) || head, head));
  const [history, setHistory] = useState<History>("corrected");
  const [playing, setPlaying] = useState(false);
  const inserted = useLoaded(() => insertions(game.run), [game.version]).value ?? [];

  async function load() {
    const [entry, cards, earlier] = await Promise.all([
      game.run.entry(at),
      game.run.cards({ at, history }),
      game.run.cards({ at: Math.max(1, at - 1), history }),
    ]);
    return { entry, cards, earlier: earlier.cards, history };
  }
  const step = useLoaded(load, [at, history, game.version], 40);

  const [followed, follow] = useState("");
  const theirs = useLoaded(
    async () => (followed ? (await allEntries(game.run, { character: followed })).map((it) => it.seq) : undefined),
    [followed, game.version],
  ).value;
  const next = theirs ? (theirs.find((it) => it > at) ?? head) : Math.min(head, at + 1);
  const previous = theirs ? (theirs.findLast((it) => it < at) ?? 1) : Math.max(1, at - 1);

  useEffect(() => {
    if (at >= head) setPlaying(false);
    const timer = playing && step.fresh ? setTimeout(() => setAt(next), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at, next, head, step.fresh]);

  function play() {
    if (!playing && at >= head) setAt(1);
    setPlaying(!playing);
  }

  /** An inserted entry is told with the step that it comes before, whose sheets are the first to show it. */
  function told(entry: Entry, history: History) {
    if (history === "recorded") return <Step entry={entry} history={history} />;
    const before = inserted.filter((it) => placeOf(it) === entry.seq - 1);
    const steps = [...before, ...(placeOf(entry) ? [] : [entry])];
    return steps.length ? (
      steps.map((it) => <Step entry={it} history={history} />)
    ) : (
      <p class="muted">This was inserted after entry {placeOf(entry)}, and is told there.</p>
    );
  }

  return (
    <>
      <section class="panel moment" aria-label="Replay">
        <div class="row">
          <button type="button" onClick={() => setAt(previous)}>
            Previous
          </button>
          <button type="button" class="primary" onClick={play}>
            {playing ? "Pause" : "Play"}
          </button>
          <button type="button" onClick={() => setAt(next)}>
            Next
          </button>
          <strong>
            Entry {at} of {head}
            {step.value && <span class="muted"> · {gameTime(step.value.cards.clock)}</span>}
          </strong>
          <select aria-label="History" value={history} onChange={(it) => setHistory(it.currentTarget.value as History)}>
            <option value="corrected">As corrected</option>
            <option value="recorded">As the table saw it then</option>
          </select>
          <select aria-label="Follow" value={followed} onChange={(it) => follow(it.currentTarget.value)}>
            <option value="">Everyone</option>
            {game.now.value.cards.cards.map((it) => it.character && <option value={it.character}>{it.title}</option>)}
          </select>
        </div>
        <input
          type="range"
          aria-label="Moment"
          min={1}
          max={head}
          value={at}
          onInput={(it) => setAt(it.currentTarget.valueAsNumber)}
        />
      </section>
      <Await loaded={step}>
        {({ entry, cards, earlier, history }) => (
          <>
            <div class="panel step" role="status">
              {told(entry, history)}
            </div>
            {placed(cards.cards).length > 0 && (
              <MapView cards={cards.cards} zones={cards.zones} current={cards.turn?.current} earlier={earlier} />
            )}
            <div class="cards">
              {cards.cards
                .filter((it) => !followed || it.character === followed)
                .map((it) => (
                  <Card key={it.id} card={it} before={earlier.find(({ id }) => id === it.id)} />
                ))}
            </div>
          </>
        )}
      </Await>
      <Fold title="Charts of the whole run">
        <Trends at={at} />
      </Fold>
    </>
  );
}
