// Disputes, and every way of taking something back.
import { withTableDice, type Draft, type Edit, type Schemas, type ShownEntry } from "shadowlog-client";
import { CommandForm } from "../forms/CommandForm";
import { CommandPicker } from "../forms/CommandPicker";
import type { Game, Scene } from "../game";
import { Labelled, Tick, textIn } from "../parts/controls";
import { askForDice } from "../parts/Dice";
import { Review } from "./Review";

const RECORD_COMMANDS = [
  "dispute",
  "reply",
  "withdraw_dispute",
  "dismiss_dispute",
  "await_dice",
  "report_roll",
  "stop_waiting",
  "reveal_dice",
  "close_run",
  "open_record",
  "redact",
];

export const gameCommands = (game: Game) => game.catalogue.commands.filter((it) => !RECORD_COMMANDS.includes(it.type));

export const isAboutTheRecord = (entry: ShownEntry) =>
  RECORD_COMMANDS.includes(entry.command?.type ?? "") ||
  ["run_opened", "reopened"].includes(entry.events[0]?.type ?? "");

export const isPlayed = (entry: ShownEntry) => (entry.corrects ? !!entry.inserted_after : !isAboutTheRecord(entry));

export function dispute(game: Game, seq: number) {
  const content = (
    <>
      <Labelled label="What is wrong with it?">
        <input name="reason" autocomplete="off" />
      </Labelled>
      <Labelled label="What should have been played, if you like, as a typed line">
        <input name="instead" autocomplete="off" placeholder="For your own entry, just what differs: range long" />
      </Labelled>
    </>
  );
  return game.dialogs.form(`Dispute entry ${seq}`, "Send the dispute", content, (data) =>
    game.send({ type: "dispute", seq, reason: textIn(data, "reason"), instead: textIn(data, "instead") || undefined }),
  );
}

const review = (game: Game, edits: Edit[], title: string, preview: Schemas["Preview"]) =>
  game.dialogs.ask(title, (done, back) => <Review edits={edits} first={preview} done={done} back={back} />);

export const correct = async (game: Game, edits: Edit[], title: string) =>
  review(game, edits, title, await game.run.preview(edits));

export async function amend(game: Game, entry: ShownEntry) {
  const sent = entry.command as Draft | undefined;
  const inserted = (sent?.edits as { op: string; command: Draft }[] | undefined)?.find(
    (it) => it.op === "insert",
  )?.command;
  const [was, at] = [inserted ?? sent, entry.inserted_after ?? entry.seq - 1];
  const [title, edit] = [`Amend entry ${entry.seq}`, { op: "amend", seq: entry.seq }] as const;
  if (was?.type !== "grant") return rewrite(game, title, edit, at, was);
  // The form shows what was granted, and the entry stays a grant.
  const { requests } = (await game.run.state<Scene>({ at, history: "corrected" })).state;
  const granted = (was.command ?? requests[String(was.request)]?.command) as Draft | undefined;
  return rewrite(game, title, edit, at, granted, (command) => ({ ...was, command }));
}

export const insertAfter = (game: Game, after: number) =>
  rewrite(game, `Insert after entry ${after}`, { op: "insert", after }, after);

function rewrite(
  game: Game,
  title: string,
  edit: { op: "amend"; seq: number } | { op: "insert"; after: number },
  at: number,
  was?: Draft,
  wrap = (command: Draft) => command,
) {
  async function preview(command: Draft, data: FormData) {
    const attempt = async (dice?: number[][]) => {
      const edits = [{ ...edit, command: wrap(command), dice } as Edit];
      return [edits, await game.run.preview(edits)] as const;
    };
    const [edits, report] = await (data.has("by hand")
      ? withTableDice(attempt, (needed) => askForDice(game.dialogs, needed))
      : attempt());
    await review(game, edits, `${title}: preview`, report);
  }
  return game.dialogs.ask(title, (done) => (
    <CommandPicker items={gameCommands(game)} first={was?.type}>
      {(item) => (
        <CommandForm
          item={item}
          start={item.type === was?.type ? was : {}}
          at={at}
          submit="Preview"
          act={(command, data) => preview(command, data).then(done)}
          beside={game.mayThrow && <Tick name="by hand">Throw new dice at the table</Tick>}
        />
      )}
    </CommandPicker>
  ));
}

/** One press, unless more than one entry is touched. */
async function step(game: Game, op: "undo" | "redo", title: string) {
  const edits = [{ op } as Edit];
  const preview = await game.run.preview(edits);
  // Reverting a correction lists that correction too.
  const touched = preview.edited.filter((it) => it.before.events.length || it.after.events.length);
  if (preview.needs_confirm || touched.length > 1) return review(game, edits, title, preview);
  await game.run.correct(edits, { confirm: preview.confirm });
  await game.refresh();
}

export const undo = (game: Game) => step(game, "undo", "Undo");
export const redo = (game: Game) => step(game, "redo", "Redo");
