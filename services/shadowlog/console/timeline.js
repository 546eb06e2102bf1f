// The log, newest first. It holds only a window of entries, so that a long run is as quick as a short one.
import { button, h, options, reporting, show } from "./dom.js";
import { drawEntry } from "./entry.js";
import { spoken } from "./words.js";

const PAGE = 50;
const SEARCH_WINDOW = 1000;
const MOST_SHOWN = 300;

export class Timeline {
  #rows = new Map();
  #oldest = 0; // everything after this seq has been looked at
  #pinned = false; // looking at the past, so that new entries are not added
  #turn = Promise.resolve();

  constructor(game) {
    this.game = game;
    this.head = game.summary.seq;
    const refilter = reporting(() => this.open());
    const events = game.catalogue.events.map((type) => [type, spoken(type)]).sort((a, b) => a[1].localeCompare(b[1]));
    this.character = h("select", { "aria-label": "Filter by character", onchange: refilter });
    this.event = h("select", { "aria-label": "Filter by event", onchange: refilter }, options([["", "Every event"], ...events]));
    this.latest = button("Back to the latest", () => this.open());
    this.older = button("Older entries", () => this.#inTurn(() => this.#loadOlder()));
    this.list = h("ol.entries");
    this.node = h("section.stack", { "aria-label": "Timeline" }, h("div.row.filters", this.character, this.event, this.latest), this.list, this.older);
    this.#listCharacters();
    game.on("state", () => this.#listCharacters());
    game.on("entry", reporting((entry) => this.#inTurn(() => this.#take(entry))));
  }

  /** Shows the latest entries, or those around one. */
  async open(around) {
    await this.#inTurn(async () => {
      this.#oldest = Math.min(this.head, around ? around + 10 : Infinity);
      this.#pinned = this.#oldest < this.head;
      this.latest.hidden = !this.#pinned;
      this.#rows.clear();
      show(this.list);
      await this.#loadOlder();
    });
    if (around) setTimeout(() => this.#rows.get(around)?.focus(), 50);
  }

  async jump(seq) {
    if (this.#rows.has(seq)) return this.#rows.get(seq).focus();
    this.character.value = this.event.value = "";
    await this.open(seq);
  }

  /** One change at a time, or a page that is slow to come could undo a newer correction. */
  #inTurn(act) {
    const done = this.#turn.then(act);
    this.#turn = done.catch(() => {});
    return done;
  }

  get #filter() {
    return { character: this.character.value || undefined, event: this.event.value || undefined };
  }

  get #isFiltered() {
    return Boolean(this.character.value || this.event.value);
  }

  async #fetch(after, upto, filter = {}) {
    const found = [];
    for (let page = { more: true, next: after }; page.more; found.push(...page.entries)) {
      page = await this.game.run.entries({ after: page.next, upto, limit: 1000, ...filter });
    }
    return found;
  }

  async #loadOlder() {
    for (let added = 0; added < PAGE && this.#oldest > 0; ) {
      const after = Math.max(0, this.#oldest - (this.#isFiltered ? SEARCH_WINDOW : PAGE));
      const found = await this.#fetch(after, this.#oldest, this.#filter);
      const shown = found.slice(-PAGE).reverse();
      this.list.append(...shown.map((entry) => this.#draw(entry)));
      this.#oldest = found.length > PAGE ? shown.at(-1).seq - 1 : after;
      added += shown.length;
    }
    this.older.hidden = this.#oldest === 0;
  }

  async #take(entry) {
    this.head = entry.seq;
    const touched = [...this.#rows.keys()].filter((seq) => entry.corrects?.some((mark) => mark.seq <= seq && seq <= (mark.through ?? mark.seq)));
    if (touched.length) {
      for (const again of await this.#fetch(Math.min(...touched) - 1, Math.max(...touched))) {
        if (touched.includes(again.seq)) this.#rows.get(again.seq).replaceWith(this.#draw(again));
      }
    }
    if (this.#pinned || (this.#isFiltered && !(await this.#fetch(entry.seq - 1, entry.seq, this.#filter)).length)) return;
    this.list.prepend(this.#draw(entry));
    // One out for one in, so that older entries that someone asked for do not vanish all at once.
    if (this.#rows.size > MOST_SHOWN) {
      this.#oldest = Number(this.list.lastChild.dataset.seq);
      this.#rows.delete(this.#oldest);
      this.list.lastChild.remove();
      this.older.hidden = false;
    }
  }

  #draw(entry) {
    const row = drawEntry(this.game, entry, (seq) => this.jump(seq));
    this.#rows.set(entry.seq, row);
    return row;
  }

  #listCharacters() {
    const cast = Object.values(this.game.state.characters).map(({ id, name }) => [id, name]);
    if (this.cast === (this.cast = JSON.stringify(cast))) return;
    show(this.character, options([["", "Everyone"], ...cast], this.character.value));
  }
}
