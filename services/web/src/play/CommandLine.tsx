import { useId, useState } from "preact/hooks";
import { Problem } from "shadowlog-client";
import { useGame } from "../game";
import { Complaint } from "../parts/controls";
import { useLoaded, useTask } from "../parts/tasks";
import { Forecast } from "./Forecast";

const MOST_SHOWN = 8;

/** Arrows choose a completion and Tab takes it. Enter takes one that was chosen, and otherwise plays the line. */
export function CommandLine({ character, isMeant }: { character?: string; isMeant?: boolean }) {
  const game = useGame();
  const id = useId();
  const task = useTask();
  const [line, setLine] = useState("");
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const [help, setHelp] = useState("");
  const [reading, setReading] = useState("");
  const tries = task.error instanceof Problem && task.error.body.span ? (task.error.body.choices ?? []) : [];
  const foreseen = /^\s*odds\s+(\S.*)/i.exec(line)?.[1];
  const complete = async () => (open && line && !foreseen ? (await game.run.completions(line)).completions : []);
  const found = useLoaded(complete, [line, open], 80);
  const completions =
    open && found.fresh ? (found.value ?? []).filter((it) => it.line.trim() !== line.trim()).slice(0, MOST_SHOWN) : [];

  function type(text: string) {
    setLine(text);
    setOpen(true);
    setActive(-1);
  }

  async function play() {
    setOpen(false);
    if (!line.trim() || foreseen) return;
    setReading("");
    const answer = await game.send(line, false, undefined, isMeant ? character : undefined);
    setHelp("help" in answer ? answer.help : "");
    setReading(("line" in answer && answer.line) || "");
    setLine((now) => (now === line ? "" : now));
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taken =
      completions[event.key === "Tab" && !event.shiftKey ? Math.max(active, 0) : event.key === "Enter" ? active : -1];
    if (step && completions.length)
      setActive((Math.max(active, step > 0 ? -1 : 0) + step + completions.length) % completions.length);
    else if (taken) type(`${taken.line.trimEnd()}${taken.line.endsWith("=") ? "" : " "}`);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  }

  const hint = game.isGm && character ? `${game.nameOf(character)}: …, 2d6, or help` : "What you do, 2d6, or help";
  return (
    <form
      class="command-line"
      onSubmit={(event) => {
        event.preventDefault();
        void task.run(play);
      }}
    >
      <div class="row">
        <input
          role="combobox"
          aria-label="Command line"
          aria-expanded={completions.length > 0}
          aria-controls={id}
          aria-activedescendant={completions[active] && `${id}-${active}`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          placeholder={hint}
          value={line}
          onInput={(it) => type(it.currentTarget.value)}
          onBlur={() => setOpen(false)}
          onKeyDown={onKeyDown}
        />
        <button aria-busy={task.busy}>Play</button>
      </div>
      <ul id={id} role="listbox" aria-label="Completions" hidden={!completions.length}>
        {completions.map((it, i) => (
          <li
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === active}
            onMouseDown={(event) => {
              event.preventDefault();
              type(`${it.line.trimEnd()} `);
            }}
          >
            {it.label}
          </li>
        ))}
      </ul>
      {foreseen && <Forecast sent={foreseen} />}
      <Complaint error={task.error} />
      {tries.map((it) => (
        <button type="button" class="quiet" onClick={() => setLine(it.label)}>
          {it.label}
        </button>
      ))}
      {reading && <p class="muted reading">Read as: {reading}</p>}
      {help && <pre class="help">{help}</pre>}
    </form>
  );
}
