// Every sheet at any moment, and how they have moved.
import { drawCard } from "./cards.js";
import { drawTrends } from "./charts.js";
import { button, checkbox, coalesced, dialog, h, panel, show } from "./dom.js";
import { inWords } from "./entry.js";
import { gameTime } from "./words.js";

export async function sheetsPage(game) {
  const slider = h("input", { type: "range", min: 1, max: game.summary.seq, "aria-label": "Moment" });
  slider.value = game.place.at ?? slider.max;
  const [corrected, correctedLabel] = checkbox("With later corrections");
  const moment = h("strong");
  const happening = h("p.muted.happening");
  const cards = h("div.cards");
  const charts = h("div.charts");
  let trends;

  async function drawMoment() {
    const at = Number(slider.value);
    const [then, entry] = await Promise.all([game.run.cards({ at, history: corrected.checked ? "corrected" : "recorded" }), game.run.entry(at)]);
    show(moment, `${at === Number(slider.max) ? "Now, after" : "After"} entry ${at} · ${gameTime(then.clock)}`);
    show(happening, inWords(entry));
    show(cards, then.cards.map((card) => drawCard(card, { onHistory: () => history(game, card) })));
    drawCharts();
  }

  // Trends go through the whole log, so the sheets do not wait for them.
  const drawCharts = () => show(charts, trends ? drawTrends(trends, Number(slider.value)) : h("p.muted", "Loading…"));
  const rechart = coalesced(async () => {
    trends = await game.run.trends();
    drawCharts();
  }, 1000);

  function keepUp() {
    const wasAtHead = slider.value === slider.max;
    slider.max = game.summary.seq;
    if (wasAtHead) slider.value = slider.max;
    move();
    rechart();
  }

  const move = coalesced(drawMoment, 30);
  slider.addEventListener("input", move);
  corrected.addEventListener("change", move);
  game.on("state", keepUp);
  await drawMoment();
  rechart();
  const toCharts = button("Charts", () => charts.scrollIntoView({ block: "center" }), "quiet");
  return h("div.stack", h("section.panel.moment", h("div.row", moment, correctedLabel, toCharts), slider, happening), cards, panel("Over the run", charts));
}

async function history(game, card) {
  const changes = [];
  for (let page = { more: true, next: 0 }; page.more; changes.push(...page.history)) {
    page = await game.run.characterHistory(card.character, { after: page.next, limit: 1000 });
  }
  const item = ({ seq, entry, changes }) =>
    h(
      "li.effect.single",
      h("p", h("a", { href: game.link({ seq }) }, `Entry ${seq}`), " ", inWords(entry)),
      h("ul.muted", changes.map((change) => h("li", change.text))),
    );
  await dialog(`How ${card.title} got here`, () => h("ul.effects", changes.slice(-500).reverse().map(item)));
}
