import type { Entry, ShownEntry } from "shadowlog-client";
import { useGame } from "../game";
import { Button, Fold } from "../parts/controls";
import { Eyes, Rolls } from "../parts/Dice";
import { wallTime } from "../parts/words";
import { Sum } from "../play/Forecast";
import { amend, correct, dispute, insertAfter, isAboutTheRecord, isPlayed } from "./corrections";
import { redact } from "./redacting";
import { Outcome, Sentences, headlineOf } from "./Outcome";

const MOST_ROLLS = 6;
const MOST_MARKS = 30;

/** What an import could not take from the file. A request or an update holds the import's command inside its own. */
function leftOutIn(command: unknown): string[] {
  const { left_out, command: inner } = (command ?? {}) as { left_out?: string[]; command?: unknown };
  return left_out ?? (inner ? leftOutIn(inner) : []);
}

export function EntryRow({ entry, jump }: { entry: Entry; jump: (seq: number) => void }) {
  const row = { "data-seq": entry.seq, tabIndex: -1 };
  if (entry.hidden)
    return (
      <li class="entry unseen" {...row}>
        <span class="seq">{entry.seq}</span>
        <p class="muted">{headlineOf(entry)}</p>
      </li>
    );

  const link = (label: string, seq: number) => (
    <button type="button" class="link" onClick={() => jump(seq)}>
      {label}
    </button>
  );
  const marks = entry.corrects ?? [];
  const sums = entry.events.filter((event) => event.type === "reckoned");
  return (
    <li
      class={`entry ${entry.status} ${entry.corrects ? "correction" : isAboutTheRecord(entry) ? "motion" : ""}`}
      {...row}
    >
      <span class="seq">{entry.seq}</span>
      <div class="told">
        <header>
          <span class="muted">{entry.by.name}</span>
          {entry.secret && <span class="badge secret">secret</span>}
          {!entry.secret && !entry.table_headline && <Eyes audience={entry.events[0]?.audience} />}
          {entry.status !== "standing" && <span class={`badge ${entry.status}`}>{entry.status}</span>}
          {entry.corrected_by &&
            link(
              `${entry.status === "standing" ? "restored by" : "by"} correction ${entry.corrected_by}`,
              entry.corrected_by,
            )}
          {entry.inserted_after && <span class="badge amended">inserted</span>}
        </header>
        <div class="outcome">
          <p class="words headline">{headlineOf(entry)}</p>
          <Rolls rolls={entry.rolls.slice(0, MOST_ROLLS)} />
        </div>
        {(entry.refusal ?? entry.stopped) && <p class="warning">{(entry.refusal ?? entry.stopped)?.detail}</p>}
        {marks.length > 0 && (
          <p class="marks">
            {marks
              .slice(0, MOST_MARKS)
              .map((it) => link(`${it.seq}${it.through ? `–${it.through}` : ""} ${it.status}`, it.seq))}
            {marks.length > MOST_MARKS && `and ${marks.length - MOST_MARKS} more`}
          </p>
        )}
        <Fold title="Details">
          <div class="outcome">
            <Sentences telling={entry} />
            <Rolls rolls={entry.rolls.slice(MOST_ROLLS)} />
          </div>
          {leftOutIn(entry.command).map((it) => (
            <p class="note">{it}</p>
          ))}
          {sums.length > 0 && (
            <Fold title="Working">
              {sums.map((it) => (
                <Sum {...it} />
              ))}
            </Fold>
          )}
          {entry.original && entry.original.text !== entry.text && (
            <Fold title="As first played">
              <Outcome telling={entry.original} />
            </Fold>
          )}
          <Rulings entry={entry} />
          <p class="muted receipt">
            {wallTime(entry.at)} · receipt <code>{entry.hash}</code>
          </p>
        </Fold>
      </div>
    </li>
  );
}

function Rulings({ entry }: { entry: ShownEntry }) {
  const game = useGame();
  const { seq } = entry;
  const edit = (label: string, op: "void" | "restore" | "revert" | "rewind") => (
    <Button act={() => correct(game, [{ op, seq }], `${label} (entry ${seq})`)}>{label}</Button>
  );
  const isVoid = entry.status === "voided";
  if (!game.isGm)
    return game.seat.role === "spectator" ? null : (
      <div class="row">
        <Button act={() => dispute(game, seq)}>Dispute</Button>
      </div>
    );
  return (
    <div class="row">
      {isPlayed(entry) &&
        (isVoid ? (
          edit("Restore", "restore")
        ) : (
          <>
            {edit("Void", "void")}
            <Button act={() => amend(game, entry)}>Amend</Button>
          </>
        ))}
      {entry.corrects && !isVoid && edit("Revert", "revert")}
      <Button act={() => insertAfter(game, seq)}>Insert after</Button>
      {edit("Rewind to here", "rewind")}
      <Button act={() => redact(game, seq)}>Remove its words</Button>
    </div>
  );
}
