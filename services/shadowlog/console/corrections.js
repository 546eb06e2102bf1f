// Disputes, and every kind of correction with its before and after.
import { withTableDice } from "./client.js";
import { commandFields, commandSelect, mayThrow } from "./commands.js";
import { askForDice } from "./dice.js";
import { Cancelled, checkbox, dialog, form, h, labelled, show, submit, toast } from "./dom.js";
import { drawOutcome, isMotion } from "./entry.js";
import { count } from "./words.js";

const MOTIONS = ["dispute", "dismiss_dispute", "reveal_dice", "close_run"];
const UNDO = "Undo";
const MOST_LISTED = 40;

export function dispute(game, seq) {
  const reason = h("textarea", { maxlength: 4000 });
  return dialog(`Dispute entry ${seq}`, (done) =>
    form([labelled("What is wrong with it?", reason), submit("Send the dispute")], async () =>
      done(await game.run.send({ type: "dispute", seq, reason: reason.value })),
    ),
  );
}

/** One click, unless other entries would change. Pressed again it goes further back, rather than undoing the undo. */
export async function undoLast(game) {
  const canGo = (entry) => !isMotion(entry) && !["voided", "dropped"].includes(entry.status) && entry.command.reason !== UNDO;
  let last;
  for (let upto = (await game.run.summary()).seq; upto > 0 && !last; upto -= 50) {
    last = (await game.run.entries({ after: Math.max(0, upto - 50), upto })).entries.findLast(canGo);
  }
  if (!last) return toast("There is nothing to undo.");
  const edits = [{ op: last.corrects ? "revert" : "void", seq: last.seq }];
  try {
    await game.run.correct(edits, { reason: UNDO });
  } catch (problem) {
    if (problem.code !== "preview_needed") throw problem;
    await review(game, edits, `Undo entry ${last.seq}`, problem.body, UNDO);
  }
}

export const correct = async (game, edits, title) => review(game, edits, title, await game.run.preview(edits));

export function amend(game, entry) {
  const command = entry.corrects ? entry.command.edits.find((edit) => edit.op === "insert").command : entry.command;
  return rewrite(game, `Amend entry ${entry.seq}`, { op: "amend", seq: entry.seq }, command);
}

export const insertAfter = (game, after) => rewrite(game, `Insert after entry ${after}`, { op: "insert", after });

async function rewrite(game, title, edit, command) {
  const items = game.catalogue.commands.filter((item) => !MOTIONS.includes(item.type));
  const [byHand, byHandLabel] = checkbox("Throw new dice at the table");
  const place = h("div");
  let fields;
  function choose(item) {
    fields = item && commandFields(game, item, item.type === command?.type ? command : undefined);
    show(place, fields?.node);
  }

  async function preview(dice) {
    if (!fields) throw new Error("Choose a command first.");
    const edits = [{ ...edit, command: fields.read(), dice }];
    return [edits, await game.run.preview(edits)];
  }

  choose(items.find((item) => item.type === command?.type));
  const content = [commandSelect(game, items, command?.type, choose), place, h("div.row", submit("Preview"), mayThrow(game) && byHandLabel)];
  const [edits, report] = await dialog(title, (done) =>
    form(
      content,
      async () => done(await (byHand.checked ? withTableDice(preview, askForDice) : preview())),
      (problem) => fields?.blame(problem, "/edits/0/command"),
    ),
  );
  await review(game, edits, title, report);
}

function review(game, edits, title, report, why = "") {
  const effects = h("div.stack", drawReport(report));
  const reason = h("input", { maxlength: 4000, value: why, autofocus: true });
  const [secret, secretLabel] = checkbox("Secret");
  async function commit() {
    try {
      return await game.run.correct(edits, { reason: reason.value || undefined, confirm: report.confirm, secret: secret.checked });
    } catch (problem) {
      if (problem.code !== "preview_needed") throw problem;
      show(effects, drawReport((report = problem.body)));
      effects.prepend(h("p.error", { role: "alert" }, "Play has moved on, and the effects are different now. Look again before you commit."));
      effects.closest("dialog").scrollTo(0, 0);
      throw new Cancelled();
    }
  }
  const ruling = h("div.stack.ruling", labelled("Reason, told to the table", reason), h("div.row", submit("Commit the correction"), secretLabel));
  return dialog(title, (done) => form([effects, ruling], async () => done(await commit())));
}

function drawReport({ edited, changed, dropped, diff }) {
  const side = (title, telling, instead) => h("div.outcome", h("h4", title), telling.events.length ? drawOutcome(telling) : h("p.muted", instead));
  const effect = (it) =>
    h(
      "li.effect",
      h("header", h("strong", `Entry ${it.seq}`), h(`span.badge.${it.status}`, it.status), it.drifted && h("span.badge.secret", "rules revised since")),
      side("Before", it.before, "Nothing."),
      side("After", it.after, it.refusal?.detail ?? "Nothing."),
    );
  const part = (title, items, draw) =>
    items.length > 0 && [h("h3", title), h("ul.effects", items.slice(0, MOST_LISTED).map(draw), items.length > MOST_LISTED && h("li", `and ${items.length - MOST_LISTED} more`))];
  const entries = (some) => count(some.length, "entry", "entries");
  return [
    part("What you asked for", edited, effect),
    part(`${entries(dropped)} can no longer happen`, dropped, effect),
    part(`${entries(changed)} would come out differently`, changed, effect),
    diff.length ? part("The state now", diff, (it) => h("li", it.text)) : h("p.muted", "The state now stays as it is."),
  ];
}
