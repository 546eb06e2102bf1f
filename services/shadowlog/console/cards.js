// Draws the cards that a rule set lays out. It knows shapes, and no game.
import { button, h } from "./dom.js";

const AT_A_GLANCE = ["tokens", "boxes", "meter", "ladder"];
const MOST_DRAWN = 60;

const times = (number, draw) => Array.from({ length: Math.max(0, Math.min(number, MOST_DRAWN)) }, (_, i) => draw(i));
const reading = ({ value, limit }) => (limit == null ? `${value}` : `${value}/${limit}`);
const note = ({ text }) => text && h("span.note", text);
const bar = (gauge, picture, told = reading(gauge)) =>
  h("div.gauge", h("span.label", gauge.label), picture, h("span.reading", told), note(gauge));
const picture = (kind, parts) => h(`span.${kind}`, { "aria-hidden": "true" }, parts);

function meter({ value, limit }) {
  const filled = h("i");
  filled.style.width = `${Math.max(0, Math.min(100, (100 * value) / (limit || value || 1)))}%`;
  return picture("meter", filled);
}

function boxes({ value, limit, row }) {
  const all = times(limit ?? value, (i) => h(i < value ? "i.on" : "i"));
  const size = row || 1;
  return picture("boxes", times(Math.ceil(all.length / size), (i) => h("span", all.slice(i * size, (i + 1) * size))));
}

const SHAPES = {
  figure: (it) => h("div.figure", h("b", reading(it)), h("span.label", it.label), note(it)),
  line: (it) => h("div.line", h("span.label", it.label), note(it)),
  tokens: (it) => bar(it, picture("tokens", times(Math.max(it.value, it.limit ?? 0), (i) => h(i < it.value ? "i.on" : "i")))),
  boxes: (it) => bar(it, boxes(it)),
  meter: (it) => bar(it, meter(it)),
  ladder: (it) => bar(it, picture("ladder", it.steps.map((step, i) => h(i <= it.value ? "i.on" : "i", { title: step }))), it.steps[it.value]),
  location: (it) =>
    h(`div.location${it.text ? ".hurt" : ""}`, { "data-part": it.label.toLowerCase() }, h("span.label", it.label), h("b", `SP ${it.value}`), note(it)),
};

function drawSection({ title, gauges }) {
  const drawn = (belongs) => gauges.filter(belongs).map((gauge) => (SHAPES[gauge.shape] ?? SHAPES.figure)(gauge));
  const group = (kind, shape) => gauges.some((it) => it.shape === shape) && h(`div.${kind}`, drawn((it) => it.shape === shape));
  const rest = drawn((it) => it.shape !== "figure" && it.shape !== "location");
  return gauges.length > 0 && h("section", h("h4", title), group("figures", "figure"), group("body", "location"), rest);
}

/** A `brief` card keeps only what moves in play. `onHistory` adds a button to a character's. */
export function drawCard(card, { brief = false, onHistory } = {}) {
  const moves = (gauge) => AT_A_GLANCE.includes(gauge.shape) && (gauge.value > 0 || gauge.shape !== "tokens");
  const sections = card.sections.map((it) => drawSection(brief ? { ...it, gauges: it.gauges.filter(moves) } : it)).filter(Boolean);
  if (brief && !card.character && !sections.length) return null;
  return h(
    `article.card${card.character ? "" : ".scene"}`,
    h("header", h("h3", card.title), h("span.muted", card.subtitle), onHistory && card.character && button("History", () => onHistory(card), "quiet")),
    sections,
  );
}
