// One run: what all its pages share, and the stream that keeps them live.
import { auditPage } from "./audit.js";
import { coalesced, explain, h, options, show, toast } from "./dom.js";
import { masthead } from "./frame.js";
import { go, linkTo } from "./place.js";
import { playPage } from "./play.js";
import { seatsPage } from "./seats.js";
import { sheetsPage } from "./sheets.js";
import { ROLES, gameTime } from "./words.js";

const PAGES = {
  timeline: { title: "Timeline", draw: playPage, isFor: () => true },
  sheets: { title: "Sheets", draw: sheetsPage, isFor: () => true },
  seats: { title: "Seats and run", draw: seatsPage, isFor: (game) => game.isGm },
  audit: { title: "Audit", draw: auditPage, isFor: (game) => game.seesAll },
};

const catalogues = new Map();

class Game extends EventTarget {
  /** `seat` is the one that we see and act as, which need not be our own. */
  constructor(client, me, seat, place, signal) {
    super();
    Object.assign(this, { client, me, seat, place, signal, run: client.run(place.run, place.as) });
    this.isGm = seat.role === "gm";
    this.seesAll = this.isGm || seat.role === "auditor";
    this.isHost = me.kind !== "seat" && !place.as;
  }

  async load() {
    [this.summary, { state: this.state }] = await Promise.all([this.run.summary(), this.run.state()]);
    const { ruleset } = this.summary;
    if (!catalogues.has(ruleset)) catalogues.set(ruleset, await this.client.ruleset(ruleset));
    this.catalogue = catalogues.get(ruleset);
    this.tell("state");
  }

  maySend = (item) => this.isGm || item.role === this.seat.role;
  controls = (character) => this.isGm || (this.seat.role === "player" && this.seat.characters.includes(character));
  link = (more) => linkTo({ run: this.place.run, as: this.place.as, ...more });
  on = (news, act) => this.addEventListener(news, (event) => act(event.detail));
  tell = (news, detail) => this.dispatchEvent(new CustomEvent(news, { detail }));

  async follow(after) {
    const reload = coalesced(() => this.load());
    try {
      for await (const entry of this.run.follow(after, { signal: this.signal, onLive: (live) => this.tell("live", live) })) {
        this.tell("entry", entry);
        reload();
      }
    } catch (error) {
      this.tell("live", false);
      toast(explain(error), "bad");
    }
  }
}

export async function runPage(client, me, place, signal) {
  const seats = me.role === "gm" ? (await client.run(place.run).seats()).seats : [];
  const game = new Game(client, me, seats.find((seat) => seat.id === place.as) ?? me, place, signal);
  await game.load();
  document.title = `${game.summary.name} · Shadowlog`;
  const pages = Object.entries(PAGES).filter(([, page]) => page.isFor(game));
  const [current, page] = pages.find(([id]) => id === place.page) ?? pages[0];
  const seen = game.summary.seq;
  const content = await page.draw(game);
  game.follow(seen);

  const tabs = pages.map(([id, { title }]) => h("a", { href: game.link({ page: id }), "aria-current": id === current && "page" }, title));
  const who = me.name === ROLES[me.role] ? me.name : `${me.name} (${ROLES[me.role]})`;
  return [
    masthead(who, h("h1", game.summary.name), status(game)),
    h("nav.tabs", tabs, viewAs(game, seats.filter((seat) => seat.role !== "gm"))),
    h("main", content),
  ];
}

function status(game) {
  const clock = h("span.muted");
  const live = h("span.badge", "connecting");
  const draw = () => show(clock, `${game.catalogue.name} · ${gameTime(game.state.clock)}`, game.summary.closed && " · closed");
  game.on("state", draw);
  game.on("live", (isLive) => {
    live.className = `badge ${isLive ? "live" : "bad"}`;
    live.textContent = isLive ? "live" : "offline";
  });
  draw();
  return [clock, live];
}

function viewAs(game, seats) {
  if (!seats.length) return null;
  const choices = options([["", "GM"], ...seats.map((seat) => [seat.id, seat.name])], game.place.as);
  const select = h("select", { onchange: () => go({ ...game.place, as: select.value }) }, choices);
  return h(`label.view-as${game.place.as ? ".acting" : ""}`, h("span", "View as"), select);
}
