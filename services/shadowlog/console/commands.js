// Any command of any rule set, from a form made out of the catalogue.
import { askForDice } from "./dice.js";
import { button, checkbox, dialog, form, h, labelled, options, show, submit, table } from "./dom.js";
import { schemaForm } from "./forms.js";
import { spoken } from "./words.js";

const isQuery = (game, item) => game.catalogue.queries.includes(item);
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));

export function commandSelect(game, items, chosen, onchange) {
  const group = (label, belongs) => {
    const pairs = items.filter(belongs).map(({ type }) => [type, spoken(type)]).sort((a, b) => a[1].localeCompare(b[1]));
    return pairs.length > 0 && h("optgroup", { label }, options(pairs, chosen));
  };
  const select = h(
    "select",
    { "aria-label": "Command", onchange: () => onchange(items.find((item) => item.type === select.value)) },
    options([["", "Choose a command…"]]),
    group(game.catalogue.name, (item) => item.type.includes(".") && !isQuery(game, item)),
    group("Questions", (item) => isQuery(game, item)),
    group("Any game", (item) => !item.type.includes(".")),
  );
  return select;
}

export function commandPicker(game, items, tools) {
  if (!items.length) return null;
  const place = h("div");
  const select = commandSelect(game, items, "", (item) => show(place, item && commandForm(game, item)));
  return h("section.panel.composer", { "aria-label": "Send a command" }, h("div.row", select, tools), place);
}

/** The fields of one command, with its rule above them. Its lists follow the state as things come and go. */
export function commandFields(game, item, given) {
  const place = h("div");
  const inForce = () => (item.type === "set_options" ? { options: game.state.options } : undefined);
  const listed = () => JSON.stringify(Object.values(game.state).map((things) => Object.keys(things ?? {})));
  let fields;
  let drawnFor;

  function draw(values) {
    drawnFor = listed();
    fields = schemaForm(item.schema, game.state, values ?? inForce(), { prefers: (id) => !game.isGm && game.controls(id) });
    show(place, fields.node);
  }

  function read() {
    const command = fields.read();
    const isNew = ([name, value]) => JSON.stringify(value) !== JSON.stringify(game.state.options[name]);
    return inForce() ? { ...command, options: Object.fromEntries(Object.entries(command.options).filter(isNew)) } : command;
  }

  draw(given);
  game.on("state", () => place.isConnected && drawnFor !== listed() && !place.contains(document.activeElement) && draw(fields.read()));
  return {
    node: [h("p.rule", withCode(item.summary), item.description && h("span.muted", " ", withCode(item.description))), place],
    example: button("Fill in an example", () => draw({ ...item.example, ...given }), "quiet"),
    clear: () => draw(given),
    read,
    blame: (problem, prefix) => fields.blame(problem, prefix),
  };
}

export function mayThrow(game) {
  const { table_dice: who } = game.state.options;
  return who === "all" || (who === "gm" && game.isGm);
}

export function commandForm(game, item, given) {
  const fields = commandFields(game, item, given);
  if (isQuery(game, item)) return queryForm(game, fields);
  const [byHand, byHandLabel] = checkbox("Throw the dice at the table");
  const [secret, secretLabel] = checkbox("Secret");
  async function send() {
    await game.run.send(fields.read(), { secret: secret.checked, throwDice: byHand.checked ? askForDice : undefined });
    if (item.type === "note") fields.clear();
  }
  const footer = h("div.row", submit("Send"), mayThrow(game) && byHandLabel, game.isGm && secretLabel, !given && fields.example);
  return form([fields.node, footer], send, (problem) => fields.blame(problem, "/command"));
}

function queryForm(game, fields) {
  const answer = h("div", { role: "status" });
  const ask = async () => show(answer, drawValue((await game.run.query(fields.read())).answer));
  return form([fields.node, h("div.row", submit("Ask"), fields.example), answer], ask, (problem) => fields.blame(problem, "/query"));
}

function drawValue(value, name = "") {
  if (value === null || typeof value !== "object") {
    return name.endsWith("_ppm") ? `${(value / 10_000).toFixed(1)}%` : String(value ?? "—");
  }
  const title = (name) => spoken(name.replace(/_ppm$/, ""));
  const rows = Object.values(value);
  if (rows.length && rows.every((row) => row?.constructor === Object)) {
    const cells = ([key, row]) => [Array.isArray(value) ? "" : h("b", key), ...Object.entries(row).map(([name, cell]) => drawValue(cell, name))];
    return table(["", ...Object.keys(rows[0]).map(title)], Object.entries(value).map(cells));
  }
  if (Array.isArray(value)) return value.map((item) => drawValue(item, name)).join(", ");
  return h("dl", Object.entries(value).map(([name, held]) => [h("dt", title(name)), h("dd", drawValue(held, name))]));
}

export async function importCharacter(game) {
  const file = h("input", { type: "file", accept: ".chum,.xml" });
  const id = h("input", { placeholder: "sam", autocomplete: "off" });
  const { left_out: leftOut } = await dialog("Import from Chummer", (done) =>
    form([labelled("Shadowrun 4 character file", file), labelled("Id in this run", id), submit("Import")], async () =>
      done(await game.run.importCharacter(file.files[0] ?? "", { id: id.value })),
    ),
  );
  if (leftOut.length) await dialog("Imported, but for these", () => h("ul", leftOut.map((line) => h("li", line))));
}
