// Removing words, with a look at just what will go.
import { useState } from "preact/hooks";
import type { Draft } from "shadowlog-client";
import { useGame, type Game } from "../game";
import { Await, Form, Labelled } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { entries } from "../parts/words";

const TYPING_PAUSE_MS = 300;

function Redacting({ seq, first, done }: { seq?: number; first: string; done: () => void }) {
  const game = useGame();
  const [typed, setTyped] = useState(first);
  const words = typed.trim() || undefined;
  const load = () => ((seq ?? words) ? game.run.findWords({ seq, words }) : { places: [] });
  const found = useLoaded(load, [words, game.version], TYPING_PAUSE_MS);
  const seqs = [...new Set(found.value?.places.map((it) => it.seq))];

  async function remove() {
    if (!found.fresh || !seqs.length) throw new Error("Nothing is found to remove yet.");
    const command: Draft = { type: "redact", seqs, words };
    await game.send(command);
    done();
  }

  return (
    <Form submit="Remove them" danger act={remove}>
      <Labelled label={seq ? "Only these words, if you like" : "Words to find"}>
        <input value={typed} autocomplete="off" onInput={(it) => setTyped(it.currentTarget.value)} />
      </Labelled>
      <Await loaded={found}>
        {({ places }) => (
          <ul class="effects" aria-label={`Found in ${entries(seqs.length)}`}>
            {places.map((it) => (
              <li class="effect">
                <span class="note">Entry {it.seq}</span>
                <del>{it.before}</del>
                <span>{it.after}</span>
              </li>
            ))}
          </ul>
        )}
      </Await>
      <p class="muted">They go for everyone, and from wherever the rules took them. This cannot be undone.</p>
    </Form>
  );
}

/** In one entry, or with none in the whole run. It starts from any words that are selected on the page. */
export function redact(game: Game, seq?: number) {
  const selected = getSelection()?.toString() ?? "";
  const title = seq ? `Remove the words of entry ${seq}?` : "Remove words";
  return game.dialogs.ask(title, (done) => <Redacting seq={seq} first={selected} done={done} />);
}
