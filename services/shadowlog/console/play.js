// The page that a table keeps open: what is waiting, the command form, the timeline and the sheets at a glance.
import { drawCard } from "./cards.js";
import { commandForm, commandPicker, importCharacter } from "./commands.js";
import { undoLast } from "./corrections.js";
import { button, coalesced, h, show } from "./dom.js";
import { Timeline } from "./timeline.js";
import { spoken } from "./words.js";

export async function playPage(game) {
  const timeline = new Timeline(game);
  const glance = h("aside.glance", { "aria-label": "Sheets at a glance" });
  const drawGlance = async () => show(glance, (await game.run.cards()).cards.map((card) => drawCard(card, { brief: true })));
  game.on("state", coalesced(drawGlance));
  await Promise.all([timeline.open(Number(game.place.seq) || undefined), drawGlance()]);

  const takesChummer = game.isGm && ["sr4", "universes"].includes(game.summary.ruleset);
  const tools = [
    takesChummer && button("Import from Chummer", () => importCharacter(game)),
    game.isGm && button("Undo last", () => undoLast(game)),
  ];
  const picker = commandPicker(game, [...game.catalogue.commands.filter(game.maySend), ...game.catalogue.queries], tools);
  return h("div.play", h("div.stack", disputes(game, timeline), prompts(game), picker, timeline.node), glance);
}

/** Redraws only the items that came or went, so that a half-typed answer is not lost. */
function waiting(game, itemsNow, draw) {
  const node = h("div.stack.waiting");
  let drawn = new Map();
  function update() {
    const items = new Map(itemsNow().map((item) => [JSON.stringify(item), item]));
    for (const [key, element] of drawn) if (!items.has(key)) element.remove();
    drawn = new Map([...items].map(([key, item]) => [key, drawn.get(key) ?? node.appendChild(draw(item))]));
  }
  game.on("state", update);
  update();
  return node;
}

function answering(game, choices) {
  const place = h("div");
  const open = (type, given) => {
    show(place, commandForm(game, game.catalogue.commands.find((item) => item.type === type), given));
    place.querySelector("textarea, input, button")?.focus();
  };
  return [choices.map(([label, type, given]) => button(label, () => open(type, given))), place];
}

const prompts = (game) =>
  waiting(game, () => Object.values(game.state.prompts), (prompt) => {
    const isOurs = game.isGm || (prompt.character ? [prompt.character] : prompt.blocks).some(game.controls);
    const types = [...prompt.answers, "cancel_prompt"].filter((type) =>
      game.catalogue.commands.some((item) => item.type === type && isOurs && game.maySend(item)),
    );
    const [buttons, place] = answering(game, types.map((type) => [spoken(type), type, { prompt: prompt.id }]));
    const who = game.state.characters[prompt.character]?.name ?? "the GM";
    return h("section.panel.prompt", h("h2", `Waiting for ${who}`), h("p", prompt.question), h("div.row", buttons), place);
  });

const disputes = (game, timeline) =>
  waiting(game, () => game.summary.disputes, (dispute) => {
    const [buttons, place] = answering(game, game.isGm ? [["Dismiss", "dismiss_dispute", { seq: dispute.seq }]] : []);
    const look = button(`Show entry ${dispute.seq}`, () => timeline.jump(dispute.seq));
    const title = h("h2", `${dispute.name} disputes entry ${dispute.seq}`);
    return h("section.panel.dispute", title, h("p", dispute.reason), h("div.row", look, buttons), place);
  });
