// A correction's before and after, and the button that commits it.
import { useState } from "preact/hooks";
import { Problem, newKey, type Edit, type Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { MapView } from "../map/MapView";
import { Fold, Form, Labelled, Tick, textIn } from "../parts/controls";
import { entries } from "../parts/words";
import { BeforeAndAfter } from "./Outcome";

const MOST_LISTED = 40;

interface Props {
  edits: Edit[];
  first: Schemas["Preview"];
  done: () => void;
  back: () => void;
}

export function Review({ edits, first, done, back }: Props) {
  const game = useGame();
  const [preview, setPreview] = useState(first);
  const [idempotencyKey] = useState(newKey);

  async function commit(data: FormData) {
    try {
      await game.run.correct(edits, {
        reason: textIn(data, "reason") || undefined,
        confirm: preview.confirm,
        secret: data.has("secret"),
        idempotencyKey,
      });
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "preview_needed") throw error;
      setPreview(error.body as Schemas["Preview"]);
      throw new Error("Play has moved on, and the effects are different now. Look again before you commit.");
    }
    await game.refresh();
    done();
  }

  const { summary, cards: touched, edited, changed, dropped, diff, settles, reopens, downstream = [] } = preview;
  const { cards } = game.now.value.cards;
  const then = cards.map((card) => touched.find((it) => it.id === card.id) ?? card);
  const moved = then.filter((it, i) => JSON.stringify(it.at) !== JSON.stringify(cards[i]?.at));
  return (
    <Form
      submit="Commit the correction"
      act={commit}
      beside={
        <>
          <Labelled label="Reason, told to the table">
            <input name="reason" autocomplete="off" />
          </Labelled>
          <button type="button" onClick={back}>
            Back
          </button>
          <Tick name="secret">Secret</Tick>
        </>
      }
    >
      {/* It takes the focus, so that a long preview opens at its top. */}
      <p class="muted" tabIndex={-1} autofocus>
        Nothing is stored until you commit.
      </p>
      <ul class="summary">
        {summary.slice(0, MOST_LISTED).map((it) => (
          <li>{it}</li>
        ))}
        {summary.length > MOST_LISTED && <li>and {summary.length - MOST_LISTED} more</li>}
      </ul>
      {!diff.length && <p class="muted">The game as it stands stays as it is.</p>}
      {moved.length > 0 && <MapView cards={then} earlier={cards} />}
      <Fold title="Entry by entry">
        <Effects title="What you asked for" effects={edited} />
        <Effects title={`${entries(dropped.length)} can no longer happen`} effects={dropped} />
        <Effects title={`${entries(changed.length)} would come out differently`} effects={changed} />
      </Fold>
      {settles.map((seq) => (
        <p>This settles the dispute of entry {seq}.</p>
      ))}
      {reopens.map((seq) => (
        <p class="warning">This opens the dispute of entry {seq} again.</p>
      ))}
      {downstream.length > 0 && (
        <p class="warning">Later runs will need bringing up to date: {downstream.map((it) => it.name).join(", ")}.</p>
      )}
    </Form>
  );
}

function Effects({ title, effects }: { title: string; effects: Schemas["Effect"][] }) {
  if (!effects.length) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="effects">
        {effects.slice(0, MOST_LISTED).map((it) => (
          <li class="effect">
            <header>
              <strong>Entry {it.seq}</strong>
              <span class={`badge ${it.status}`}>{it.status}</span>
              {it.drifted && <span class="badge secret">rules revised since</span>}
            </header>
            <BeforeAndAfter before={it.before} after={it.after} instead={it.refusal?.detail} />
          </li>
        ))}
        {effects.length > MOST_LISTED && <li>and {effects.length - MOST_LISTED} more</li>}
      </ul>
    </>
  );
}
