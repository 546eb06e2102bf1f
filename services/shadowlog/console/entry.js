// One entry of the timeline.
import { amend, correct, dispute, insertAfter } from "./corrections.js";
import { drawRoll } from "./dice.js";
import { button, h, show } from "./dom.js";
import { spoken, wallTime } from "./words.js";

const ABOUT_THE_RECORD = ["run_opened", "reopened", "disputed", "dispute_dismissed", "dice_revealed", "run_closed"];
const BOOKKEEPING = ["reckoned", "sheet_filed", "prompt_held", "prompt_closed"];
const MOST_SENTENCES = 8;
const UNSEEN = "Something happens out of sight.";

export const isMotion = (entry) => ABOUT_THE_RECORD.includes(entry.events[0]?.type);

export function drawEntry(game, entry, jump) {
  const row = { "data-seq": entry.seq, tabindex: -1 };
  if (entry.hidden) return h("li.entry.unseen", row, h("span.seq", entry.seq), h("p.muted", UNSEEN));

  const link = (label, seq) => button(label, () => jump(seq), "link");
  const marks = (entry.corrects ?? []).map((mark) => link(`${mark.seq}${mark.through ? `–${mark.through}` : ""} ${mark.status}`, mark.seq));
  const kind = entry.corrects ? ".correction" : isMotion(entry) ? ".motion" : "";
  const wasDifferent = entry.original?.text && entry.original.text !== entry.text && !entry.corrects;
  return h(
    `li.entry.${entry.status}${kind}`,
    row,
    h("span.seq", entry.seq),
    h(
      "div.told",
      h(
        "header",
        h("strong", entry.by.name),
        entry.command && h("span.muted", spoken(entry.command.type)),
        entry.secret && h("span.badge.secret", "secret"),
        entry.status !== "standing" && h(`span.badge.${entry.status}`, entry.status),
        entry.corrected_by && link(`${entry.status === "standing" ? "restored" : "by correction"} ${entry.corrected_by}`, entry.corrected_by),
        entry.inserted_after && link(`inserted after ${entry.inserted_after}`, entry.inserted_after),
      ),
      h("div.outcome", drawOutcome(entry)),
      entry.refusal && h("p.error", entry.refusal.detail),
      marks.length > 0 && h("p.marks", marks.slice(0, 30), marks.length > 30 && `and ${marks.length - 30} more`),
      h("footer", working(entry), wasDifferent && fold("As first played", () => drawOutcome(entry.original)), fold("Actions", () => actions(game, entry))),
    ),
  );
}

/** Drawn only when it is opened. */
function fold(title, content) {
  const body = h("div.folded");
  const details = h("details", { ontoggle: () => details.open && show(body, content()) }, h("summary", title), body);
  return details;
}

const secrecy = ({ audience }) => audience !== "table" && h(`span.eyes.${audience}`, audience === "gm" ? "GM only" : "private");

function worthTelling(events) {
  const told = events.filter((event) => !BOOKKEEPING.includes(event.type));
  return told.length ? told : events;
}

export const inWords = (entry) => (entry.hidden ? UNSEEN : worthTelling(entry.events).map((event) => event.text).join(" "));

export function drawOutcome({ rolls, events }) {
  const sentences = worthTelling(events).map((event) => h(`p.${event.audience}`, h("span.words", event.text), secrecy(event)));
  const dice = (some) => h("div.rolls", some.map((roll) => drawRoll(roll, secrecy(roll))));
  const isLong = sentences.length > MOST_SENTENCES + 2;
  return [
    isLong ? [sentences.slice(0, MOST_SENTENCES), fold(`${sentences.length - MOST_SENTENCES} more`, () => sentences.slice(MOST_SENTENCES))] : sentences,
    rolls.length > MOST_SENTENCES ? fold(`${rolls.length} rolls`, () => dice(rolls)) : rolls.length > 0 && dice(rolls),
  ];
}

function working(entry) {
  const sums = entry.events.filter((event) => event.type === "reckoned");
  const term = ({ source, value }, i) => h("span.term", h("b", i && value >= 0 ? `+${value}` : `${value}`), ` ${source}`);
  const sum = (it) => h("p.sum", h("span", it.text.slice(0, it.text.lastIndexOf(` is ${it.total}`))), it.terms.map(term), h("b", `= ${it.total}`), secrecy(it));
  return sums.length > 0 && fold("Working", () => sums.map(sum));
}

function actions(game, entry) {
  const { seq } = entry;
  const edit = (label, op) => button(label, () => correct(game, [{ op, seq }], `${label} (entry ${seq})`));
  const isVoid = entry.status === "voided";
  const isPlayed = entry.corrects ? Boolean(entry.inserted_after) : !isMotion(entry);
  const ruling = [
    isPlayed && (isVoid ? edit("Restore", "restore") : [edit("Void", "void"), button("Amend", () => amend(game, entry))]),
    entry.corrects && !isVoid && edit("Revert", "revert"),
    button("Insert after", () => insertAfter(game, seq)),
    edit("Rewind to here", "rewind"),
  ];
  return [
    h(
      "div.row",
      game.isGm ? ruling : game.seat.role !== "spectator" && button("Dispute", () => dispute(game, seq)),
      h("a.button", { href: game.link({ page: "sheets", at: seq }) }, "Sheets then"),
    ),
    h("p.muted.receipt", `${wallTime(entry.at)} · receipt `, h("code", entry.hash)),
  ];
}
