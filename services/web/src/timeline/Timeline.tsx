// A window on the log, newest first, which moves both ways from any entry.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Entry } from "shadowlog-client";
import { useGame } from "../game";
import { Complaint } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { EntryRow } from "./EntryRow";
import { allEntries, insertions, placeOf } from "./reading";

const STEP = 30;
const WIDEST = 150;
/** One character's entries are sparse, so a window on them spans this many times more. */
const SPARSE = 6;

export function Timeline({ around }: { around?: number }) {
  const game = useGame();
  const head = game.now.value.summary.seq;
  const list = useRef<HTMLOListElement>(null);
  const [character, setCharacter] = useState("");
  const [sought, setSought] = useState(around);
  // With no top, the window follows play.
  const [{ top, span }, setWindow] = useState({ top: around && around + STEP / 2, span: STEP });
  const scale = character ? SPARSE : 1;
  const upto = Math.min(top ?? head, head);
  const after = Math.max(0, upto - span * scale);

  async function load() {
    const [found, later] = await Promise.all([
      allEntries(game.run, { after, upto, character: character || undefined }),
      upto < head && !character ? insertions(game.run, upto) : [],
    ]);
    const isHere = (entry: Entry) => (placeOf(entry) ?? 0) > after && (placeOf(entry) ?? 0) <= upto;
    const order = (entry: Entry) => (isHere(entry) ? (placeOf(entry) ?? 0) + 0.5 : entry.seq);
    return [...found, ...later.filter(isHere)].sort((a, b) => order(b) - order(a) || b.seq - a.seq);
  }
  const { value: entries, error, fresh } = useLoaded(load, [after, upto, character, game.version]);

  useEffect(() => {
    if (!fresh || !sought) return;
    list.current?.querySelector<HTMLElement>(`[data-seq="${sought}"]`)?.focus();
    setSought(undefined);
  }, [fresh, sought]);

  function jump(seq: number) {
    setCharacter("");
    if (character || seq <= after || seq > upto) setWindow({ top: seq + STEP / 2, span: STEP });
    setSought(seq);
  }

  const wider = Math.min(span + STEP, WIDEST);
  const moveTo = (to: number) => setWindow({ top: to < head ? to : undefined, span: wider });
  const cast = game.now.value.cards.cards.filter((it) => it.character);
  return (
    <section class="stack" aria-label="Log">
      <div class="row filters">
        <select aria-label="Whose entries" value={character} onChange={(it) => setCharacter(it.currentTarget.value)}>
          <option value="">Everyone</option>
          {cast.map((it) => (
            <option value={it.character ?? ""}>{it.title}</option>
          ))}
        </select>
        <input
          type="number"
          aria-label="Go to entry"
          placeholder="Go to entry"
          min={1}
          max={head}
          onChange={(it) =>
            it.currentTarget.value && jump(Math.max(1, Math.min(head, Math.round(it.currentTarget.valueAsNumber))))
          }
        />
      </div>
      <Complaint error={error} />
      {upto < head && (
        <div class="row">
          <button type="button" onClick={() => moveTo(upto + STEP * scale)}>
            Newer
          </button>
          <button type="button" onClick={() => setWindow({ top: undefined, span: STEP })}>
            Latest
          </button>
        </div>
      )}
      <ol class="entries" ref={list}>
        {entries?.map((entry) => (
          <EntryRow key={entry.seq} entry={entry} jump={jump} />
        ))}
      </ol>
      {after > 0 && (
        <button type="button" onClick={() => moveTo(upto - (span + STEP - wider) * scale)}>
          Older
        </button>
      )}
    </section>
  );
}
