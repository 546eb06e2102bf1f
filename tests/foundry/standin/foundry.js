// As much of Foundry's client as the module touches, for either version. Whatever it shares goes through world.py.
import { APPLY as DOCUMENTS, Combat, Scene, TokenDocument, combats, scenes } from "./documents.js";
import { Collection, Flagged, Hooks, randomID, receive, share } from "./wire.js";

const query = new URLSearchParams(location.search);
const isV14 = query.get("version") === "14";
const $ = (selector) => document.querySelector(selector);
const element = (tag, more) => Object.assign(document.createElement(tag), more);
const escaped = (text) => element("p", { textContent: text }).innerHTML;

const tab = randomID();

const APPLY = {
  ...DOCUMENTS,
  socket: ({ name, payload, from, by }) => from !== tab && Hooks.callAll(`socket ${name}`, payload, by),
  setting: ({ name, value }) => worldSettings.set(name, JSON.stringify(value)),
  presence({ by, active }) {
    game.users.get(by).active = active;
    if (by !== game.user.id) Hooks.callAll("userConnected", game.users.get(by), active);
  },
  /** An id that is taken is not refused: the message is drawn again. */
  message({ data }) {
    document.getElementById(`message-${data._id}`)?.removeAttribute("id");
    game.messages.set(data._id, new ChatMessage(data));
    game.messages.get(data._id).draw();
  },
  edit: ({ id, data }) => Object.assign(game.messages.get(id), data).draw(),
};

// Documents.

class ChatMessage extends Flagged {
  static implementation = ChatMessage;

  constructor(data) {
    super();
    Object.assign(this, data);
  }

  static async create(data, { keepId } = {}) {
    const _id = keepId ? data._id : randomID();
    if (!/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error("An id has 16 letters and digits.");
    if (Hooks.call("preCreateChatMessage", new ChatMessage(data))) await share({ kind: "message", data: { ...data, _id } });
  }

  update = (data) => share({ kind: "edit", id: this._id, data });

  draw() {
    const enriched = this.content.replace(/\[\[.*?]]|@\w+\[.*?]|https?:\/\/[^\s<]+/g, "<a>$&</a>");
    const html = element("li", { className: "chat-message", id: `message-${this._id}` });
    html.innerHTML = `<b>${escaped(this.speaker.alias)}</b><div class="message-content">${enriched}</div>`;
    Hooks.callAll("renderChatMessageHTML", this, html, {});
    const old = document.getElementById(html.id);
    if (old) old.replaceWith(html);
    else $("#chat-log").append(html);
  }
}

// The canvas, drawn with elements.

class Container {
  element = element("div");
  destroy = () => this.element.remove();
}

class Text extends Container {
  anchor = { set: (_, y) => (this.element.firstChild.style[y ? "bottom" : "top"] = "100%") };
  position = { set() {} };
  constructor(textContent) {
    super();
    this.element.append(element("div", { textContent, style: "width: 100%; line-height: 1.4" }));
  }
}

class Graphics extends Container {
  beginFill = (colour) => ((this.colour = `#${colour.toString(16).padStart(6, "0")}`), this);
  endFill = () => this;
  drawRect(x, y, width, height) {
    const style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; background: ${this.colour}`;
    this.element.append(element("div", { style }));
    return this;
  }
}

class Token {
  w = 100;
  h = 100;

  /** A click selects it, and with Alt it targets it, and a right click opens its HUD. */
  constructor(document) {
    const { name } = (this.document = document);
    this.element = $("#board").appendChild(element("div", { className: "token", id: name, textContent: name }));
    this.element.onclick = (event) => (event.altKey ? this.target() : this.control());
    this.element.onpointerdown = (event) => event.button || this.drag();
    Hooks.on("updateToken", () => this.refresh());
    this.refresh();
    this.element.oncontextmenu = (event) => {
      event.preventDefault();
      $("#token-hud").innerHTML = '<div class="col left"></div><div class="col right"></div>';
      Hooks.callAll("renderTokenHUD", { object: this }, $("#token-hud"));
    };
  }

  refresh() {
    const { _source, hidden } = this.document;
    this.element.style = `left: ${_source.x}px; top: ${_source.y}px; opacity: ${hidden ? 0.5 : 1}`;
    this.element.hidden = hidden && query.get("user") === "player";
  }

  /** It snaps to the grid. F makes a waypoint, and with Shift the action is Displace. */
  drag() {
    const [path, dropped] = [[], new AbortController()];
    const { signal } = dropped;
    let here;
    const snapped = (pixels) => Math.floor(pixels / 100) * 100;
    addEventListener("pointermove", ({ x, y }) => (here = { x: snapped(x), y: snapped(y) }), { signal });
    addEventListener("keydown", ({ key }) => key === "f" && path.push({ ...here, checkpoint: true }), { signal });
    const drop = ({ shiftKey }) => {
      dropped.abort();
      const waypoints = [...path, here].map((it) => ({ ...it, action: shiftKey ? "displace" : "walk" }));
      if (here) void this.document.move(waypoints, { method: "dragging" });
    };
    addEventListener("pointerup", drop, { signal });
  }

  control() {
    canvas.tokens.controlled = [this];
    Hooks.callAll("controlToken", this, true);
    Hooks.callAll("refreshToken", this);
  }

  target() {
    game.user.targets = new Set([this]);
    Hooks.callAll("targetToken", game.user, this, true);
  }

  addChild(child) {
    child.parent = this;
    this.element.append(child.element);
  }
}

// The street is viewed, and neither is active until a test says so.
const [street, roof] = [new Scene("street"), new Scene("roof")];
new TokenDocument(roof, "Kit", 100, 100);
const tokens = ["Kit", "Moss", "Stranger"].map(
  (name, i) => new Token(new TokenDocument(street, name, 600 + 200 * (i % 2), 200 + 100 * i)),
);

function drawTracker() {
  const [combat] = combats.contents;
  $("#tracker").replaceChildren();
  if (!combat) return;
  const row = ({ name, defeated }, i) =>
    element("li", { textContent: name, ariaCurrent: i === combat.turn, className: defeated ? "defeated" : "" });
  const buttons = { "Previous Turn": "previousTurn", "Next Turn": "nextTurn", "Next Round": "nextRound", "End Combat": "delete" };
  $("#tracker").append(
    element("b", { textContent: `Round ${combat.round}` }),
    ...combat.turns.map(row),
    ...Object.entries(buttons).map(([textContent, it]) => element("button", { textContent, onclick: () => combat[it]() })),
  );
}
for (const verb of ["create", "update", "delete"]) for (const it of ["Combat", "Combatant"]) Hooks.on(verb + it, drawTracker);

// The interface.

class ApplicationV2 {
  async render() {
    const { id, window, position } = this.constructor.DEFAULT_OPTIONS;
    const style = `left: ${position.left}px; width: ${position.width}px; height: ${position.height}px`;
    const innerHTML = `<header>${window.title}</header><section class="window-content"></section>`;
    this.element ??= document.body.appendChild(element("div", { id, className: "application", style, innerHTML }));
    this._replaceHTML(await this._renderHTML(), this.element.lastChild);
    if (isV14) this.element.firstChild.ondblclick = () => this.detachWindow();
  }

  /** The element moves into another window, and its code goes on running in this one. */
  detachWindow() {
    const detached = open("", "detached", "width=600,height=720");
    detached.document.head.append($("style").cloneNode(true));
    Hooks.callAll("openDetachedWindow", "detached", detached);
    detached.document.body.append(this.element);
    detached.addEventListener("pagehide", () => Hooks.callAll("closeDetachedWindow", "detached", detached));
  }
}

const notify = (innerHTML) => $("#notifications").append(element("li", { innerHTML }));
const ChatLog = isV14 ? { CHAT_COMMANDS: {} } : {};
const CONFIG = { ui: { chat: ChatLog } };

async function processMessage(typed) {
  const message = isV14 ? `<p>${escaped(typed)}</p>` : typed;
  if (!Hooks.call("chatMessage", ui.chat, message, {})) return;
  const content = isV14 ? escaped(typed) : typed;
  for (const [command, { rgx, fn }] of Object.entries(CONFIG.ui.chat.CHAT_COMMANDS ?? {}))
    if (rgx.test(content) && (await fn(command, content.match(rgx))) === false) return;
  const whispered = /^\/w \w+ (.*)/.exec(content)?.[1];
  if (typed.startsWith("/") && !whispered) return notify("That is not a valid chat message command.");
  await ChatMessage.create({ content: whispered ?? message, speaker: { alias: game.user.id } });
}

$("#chat-message").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  void processMessage(target.value);
  target.value = "";
};

addEventListener("keydown", ({ key }) => {
  const focused = document.activeElement;
  const hasFocus = focused.dataset.keyboardFocus === "true" || focused.matches("input, select, textarea");
  if (key === "Backspace" && !hasFocus) canvas.tokens.controlled.forEach((it) => it.element.remove());
});

// The game.

class User {
  targets = new Set();
  constructor(id) {
    Object.assign(this, { id, isGM: id !== "player" });
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
}

const users = new Collection(["gm", "assistant", "player"].map((id) => [id, new User(id)]));
Object.defineProperty(users, "activeGM", { get: () => users.contents.find((it) => it.isGM && it.active) ?? null });
const [registered, worldSettings] = [new Map(), new Map()];

const game = {
  world: { id: "night-city" },
  users,
  user: users.get(query.get("user")),
  messages: new Collection(),
  scenes,
  combats,
  socket: {
    on: (name, fn) => Hooks.on(`socket ${name}`, fn),
    emit: (name, payload) => void (manifest.socket && share({ kind: "socket", name, payload, from: tab })),
  },
  dice3d: {
    shown: [],
    async show(data, _, synchronize) {
      this.shown.push(data.throws[0].dice.map((it) => `${it.type}:${it.result}`));
      if (synchronize) await share({ kind: "dice", data });
    },
  },
  settings: {
    register: (module, key, config) => registered.set(`${module}.${key}`, config),
    get(module, key) {
      const name = `${module}.${key}`;
      const stored = registered.get(name).scope === "client" ? localStorage.getItem(name) : worldSettings.get(name);
      return stored ? JSON.parse(stored) : registered.get(name).default;
    },
    async set(module, key, value) {
      const name = `${module}.${key}`;
      if (registered.get(name).scope === "client") localStorage.setItem(name, JSON.stringify(value));
      else await share({ kind: "setting", name, value });
    },
  },
};

Object.assign(window, {
  Hooks,
  ChatMessage,
  Combat,
  CONFIG,
  game,
  PIXI: { Graphics, Text },
  canvas: { tokens: { placeables: tokens, controlled: [] } },
  foundry: { utils: { randomID }, applications: { api: { ApplicationV2 }, sidebar: { tabs: { ChatLog } } } },
  ui: {
    notifications: { info: notify, warn: notify },
    chat: { isAtBottom: true, scrollBottom: () => $("#chat-log").scrollTo(0, 1e9) },
  },
});

const manifest = await (await fetch("/modules/shadowlog/module.json")).json();
for (const script of manifest.esmodules) await import(`/modules/shadowlog/${script}`);
Hooks.callAll("init");
// Another package puts in its own chat log, with its own list of commands.
CONFIG.ui.chat = isV14 ? { CHAT_COMMANDS: {} } : {};
Hooks.callAll("setup");
const controls = { tokens: { tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const { title, onChange } of Object.values(controls.tokens.tools))
  $("#controls").append(element("button", { textContent: title, onclick: onChange }));
const arriving = share({ kind: "presence", active: true });
void (async () => {
  for (;;) await receive(APPLY);
})();
await arriving;
Hooks.callAll("ready");
document.body.classList.add("ready");
