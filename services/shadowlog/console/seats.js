// Who sits at the table, and what can be done with the run as a whole.
import { button, checkbox, confirmed, dialog, form, h, labelled, options, panel, show, submit, table, toast } from "./dom.js";
import { copyable } from "./frame.js";
import { go, home, linkTo } from "./place.js";
import { ROLES } from "./words.js";

export async function seatsPage(game) {
  const list = h("div");
  const nameOf = (id) => (Object.hasOwn(game.state.characters, id) ? game.state.characters[id].name : id);

  async function invite() {
    const seat = await seatDialog(game, "Invite someone", "Make the seat", {}, game.run.createSeat);
    await draw();
    const link = copyable("Their link, shown only now", home + linkTo({ key: seat.key }));
    await dialog(`Send this to ${seat.name}`, () => [h("p", "Whoever has the link has the seat."), link]);
  }

  async function change(seat) {
    await seatDialog(game, `Change ${seat.name}`, "Save", seat, (changes) => game.run.changeSeat(seat.id, changes));
    await draw();
  }

  async function revoke(seat) {
    await confirmed(`Revoke ${seat.name}?`, "Their link stops working at once. Their entries stay.", "Revoke the seat");
    await game.run.revokeSeat(seat.id);
    await draw();
  }

  const row = (seat) => [
    h("strong", seat.name),
    ROLES[seat.role],
    seat.characters.map(nameOf).join(", "),
    h(
      "div.row",
      seat.role !== "gm" && h("a.button.quiet", { href: linkTo({ run: game.place.run, as: seat.id }) }, "View as"),
      button("Change", () => change(seat), "quiet"),
      (game.isHost || !seat.made_by_host) && button("Revoke", () => revoke(seat), "quiet"),
    ),
  ];
  const draw = async () => show(list, table(["Name", "Role", "Plays", ""], (await game.run.seats()).seats.map(row), "Nobody has a seat."));
  await draw();
  return h("div.stack", panel("Seats", list, button("Invite someone", invite, "primary")), wholeRun(game));
}

function seatDialog(game, title, action, seat, save) {
  const name = h("input", { maxlength: 200, value: seat.name });
  const role = h("select", { onchange: () => (plays.hidden = role.value !== "player") }, options(Object.entries(ROLES), seat.role ?? "player"));
  const ids = new Set([...Object.keys(game.state.characters), ...(seat.characters ?? [])]);
  const boxes = [...ids].map((id) => [id, ...checkbox(game.state.characters[id]?.name ?? id, seat.characters?.includes(id))]);
  const plays = h("fieldset", { hidden: role.value !== "player" }, h("legend", "Plays"), h("div.row", boxes.map(([, , label]) => label)));
  const characters = () => boxes.filter(([, box]) => box.checked && role.value === "player").map(([id]) => id);
  return dialog(title, (done) =>
    form([labelled("Name", name), labelled("Role", role), plays, submit(action)], async () =>
      done(await save({ name: name.value, role: role.value, characters: characters() })),
    ),
  );
}

export async function saveExport(game) {
  const href = URL.createObjectURL(await game.run.export());
  h("a", { href, download: `${game.summary.name}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function wholeRun(game) {
  async function fork() {
    const at = h("input", { type: "number", min: 1, max: game.summary.seq, value: game.summary.seq });
    const name = h("input", { maxlength: 200, value: `${game.summary.name.slice(0, 190)} (fork)` });
    const made = await dialog("Fork the run", (done) =>
      form([labelled("Name", name), labelled("Up to entry", at), submit("Make the fork")], async () =>
        done(await game.run.fork({ at: Number(at.value), name: name.value })),
      ),
    );
    go({ run: made.id });
  }

  async function close() {
    await confirmed("Close the run?", "Play ends and the dice are revealed. It can still be disputed, corrected and forked.", "Close the run");
    await game.run.send({ type: "close_run" });
    toast("The run is closed.");
  }

  async function erase() {
    await confirmed("Erase the run?", "Its log and its seats are gone for good. Export it first if you may want it back.", "Erase for good");
    await game.run.delete();
    go({});
  }

  const deed = (control, meaning) => h("div.deed", control, h("span.muted", meaning));
  return panel(
    "The run",
    deed(button("Export", () => saveExport(game)), "The whole record as a file, secrets and all."),
    game.isHost && deed(button("Fork", fork), "Play on from any entry, in a run of its own."),
    deed(button("Close", close), "End play and reveal the dice."),
    game.isHost && deed(button("Erase", erase, "danger"), "Delete the run for good."),
  );
}
