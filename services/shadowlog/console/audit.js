// The verifier's report, and every place where a hand could have touched the dice.
import { drawHistogram, thrown } from "./charts.js";
import { button, h, panel, show, table } from "./dom.js";
import { saveExport } from "./seats.js";
import { count, spoken } from "./words.js";

export async function auditPage(game) {
  const page = h("div.stack");
  const link = (seq) => h("a.entry-link", { href: game.link({ seq }) }, String(seq));
  const stat = (number, meaning) => h("div.figure", h("b", number.toLocaleString("en")), h("span.label", meaning));

  async function reveal() {
    await game.run.send({ type: "reveal_dice" });
    await draw();
  }

  function verdict({ ok, failure, entries, head, dice, replayed, older_revision: older }) {
    return h(
      `section.panel.verdict.${ok ? "sound" : "broken"}`,
      h("h2", ok ? "The chain is whole" : `Entry ${failure.seq} fails`),
      ok ? h("p.muted.receipt", `${count(entries, "entry", "entries")}, up to `, h("code", head)) : h("p.error", failure.reason),
      h(
        "div.figures.large",
        stat(replayed, "rulings played again"),
        older > 0 && stat(older, "under older rules"),
        stat(dice.checked, "dice checked"),
        stat(dice.sealed, "dice still sealed"),
        stat(dice.table, "dice thrown by hand"),
      ),
      dice.sealed > 0 && h("p.muted", "Sealed dice can be checked once their secret is revealed. Play then goes on under a new one."),
      h("div.row", dice.sealed > 0 && button("Reveal the dice", reveal, "primary"), button("Export", () => saveExport(game)), button("Check again", draw)),
    );
  }

  const correction = (it) => [
    link(it.seq),
    it.name,
    it.edits.map((edit) => `${spoken(edit.op)} ${edit.seq ?? `after ${edit.after}`}`).join(", "),
    it.reason ?? "",
    it.first_thrown.map((roll) => `${roll.label} ${roll.faces.join(" ")}`).join("; "),
  ];

  async function draw() {
    const audit = await game.run.audit();
    const disputes = audit.disputes.map((it) => [link(it.seq), it.name, it.reason, it.outcome]);
    const again = audit.sent_again.map((it) => [spoken(it.type), link(it.voided), link(it.again)]);
    const byHand = audit.table_dice.slice(-200).map((it) => link(it.seq));
    show(
      page,
      verdict(audit),
      panel("Corrections", table(["Entry", "By", "Edits", "Reason", "Dice first thrown"], audit.corrections.map(correction), "None.")),
      panel("Disputes", table(["Entry", "By", "Reason", "Outcome"], disputes, "None.")),
      panel("Voided, then sent again", table(["Command", "Voided", "Sent again"], again, "None: no command has had a second roll this way.")),
      panel("Entries with dice thrown by hand", byHand.length ? h("div.row", byHand) : h("p.muted", "None.")),
      panel("Faces by seat", h("p.muted", "The dashed line is where fair dice would average."), h("div.charts", audit.faces.toSorted((a, b) => thrown(b) - thrown(a)).map(drawHistogram))),
    );
  }

  await draw();
  return page;
}
