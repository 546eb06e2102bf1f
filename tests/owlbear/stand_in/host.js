// Owlbear Rodeo's page, as far as an extension can tell. It speaks the SDK's messages, and throws at one that it does
// not know, so nothing can reach other players by a way that the tests do not watch.
const DPI = 150;
const asked = new URLSearchParams(location.search);
const player = { id: asked.get("user"), role: asked.get("role"), selection: [] };
const extension = new URL(asked.get("manifest"));
const manifest = await (await fetch(extension)).json();
const frames = new Map();
const menus = new Map();
let scene = { version: 0, items: null };
let local = [];
let panel;

/** All that the extension has told Owlbear, and all that Owlbear's server has told this browser. */
window.record = { fromExtension: [], fromServer: [] };

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const post = (frame, id, data) => frame.contentWindow?.postMessage({ id, data }, extension.origin);

function frameOf(path, properties) {
  if (!/^(\/|http)/.test(path)) throw new Error(`Owlbear cannot load ${path}`);
  const url = new URL(path, extension);
  url.searchParams.set("obrref", btoa(`${location.origin} the-room`));
  const frame = make("iframe", { src: url, ...properties });
  const ref = crypto.randomUUID();
  frames.set(ref, { frame, topics: new Set() });
  frame.onload = () => post(frame, "OBR_READY", { ref, userId: player.id });
  return frame;
}

function emit(topic, event, data) {
  for (const { frame, topics } of frames.values()) if (topics.has(`OBR_${topic}_SUBSCRIBE`)) post(frame, `OBR_${event}`, data);
}

function openPanel() {
  const { popover, width, height } = manifest.action;
  panel ??= document.body.appendChild(frameOf(popover, { id: "panel", width, height }));
  panel.hidden = false;
}

function takeScene(next) {
  if (next.version <= scene.version) return;
  record.fromServer.push(next);
  const wasReady = !!scene.items;
  const isNewGrid = JSON.stringify(scene.grid) !== JSON.stringify(next.grid);
  scene = next;
  if (!scene.items) local = [];
  if (wasReady !== !!scene.items) emit("SCENE_READY", "SCENE_EVENT_READY_CHANGE", { ready: !wasReady });
  else if (scene.items && isNewGrid) emit("SCENE_GRID", "SCENE_GRID_EVENT_CHANGE", { grid: { ...scene.grid, dpi: DPI } });
  else if (scene.items) emit("SCENE_ITEMS", "SCENE_ITEMS_EVENT_CHANGE", { items: scene.items });
  draw();
}

const change = async (updates) =>
  takeScene(await (await fetch(`/scene?${player.id}`, { method: "POST", body: JSON.stringify(updates) })).json());

function scaleOf(raw) {
  const [, figure, decimals = "", unit] = /^(\d*(?:\.(\d*))?)(.*)$/.exec(raw);
  return { raw, parsed: { multiplier: Number(figure), unit, digits: decimals.length } };
}

const answers = {
  PLAYER_GET_ROLE: () => ({ role: player.role }),
  PLAYER_GET_SELECTION: () => ({ selection: player.selection }),
  ACTION_OPEN: openPanel,
  ACTION_GET_IS_OPEN: () => ({ isOpen: !!panel && !panel.hidden }),
  ACTION_SET_BADGE_TEXT: ({ badgeText }) => void (byId("action").dataset.badge = badgeText ?? ""),
  NOTIFICATION_SHOW: ({ message }) => void (byId("notices").textContent = message),
  CONTEXT_MENU_CREATE: (menu, frame) => void menus.set(menu.id, { ...menu, frame }),
  SCENE_IS_READY: () => ({ ready: !!scene.items }),
  SCENE_GRID_GET_DPI: () => ({ dpi: DPI }),
  SCENE_GRID_GET_TYPE: () => ({ type: scene.grid.type }),
  SCENE_GRID_GET_SCALE: () => scaleOf(scene.grid.scale),
  SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: scene.items }),
  SCENE_ITEMS_GET_ITEMS: ({ ids }) => ({ items: scene.items.filter((it) => ids.includes(it.id)) }),
  SCENE_ITEMS_UPDATE_ITEMS: ({ updates }) => change(updates),
  SCENE_LOCAL_GET_ALL_ITEMS: () => ({ items: local }),
  SCENE_LOCAL_ADD_ITEMS: ({ items }) => ((local = [...local, ...items]), draw()),
  SCENE_LOCAL_DELETE_ITEMS: ({ ids }) => ((local = local.filter((it) => !ids.includes(it.id))), draw()),
};

addEventListener("message", async ({ origin, data: message }) => {
  if (origin !== extension.origin) return;
  const { id, data, ref, nonce } = message;
  const { frame, topics } = frames.get(ref);
  record.fromExtension.push(message);
  if (id.endsWith("_UNSUBSCRIBE")) return topics.delete(id.replace("_UNSUB", "_SUB"));
  if (id.endsWith("_SUBSCRIBE")) return topics.add(id);
  const answer = answers[id.replace("OBR_", "")];
  if (!answer) throw new Error(`The stand-in does not know ${id}`);
  if (!scene.items && /^OBR_SCENE_(?!IS_READY)/.test(id))
    return post(frame, `${id}_ERROR${nonce}`, { error: { name: "MissingDataError", message: "No scene found" } });
  post(frame, `${id}_RESPONSE${nonce}`, (await answer(data, frame)) ?? {});
});

function select(token, adding) {
  player.selection = [...(adding ? player.selection : []), token.id];
  emit("PLAYER", "PLAYER_EVENT_CHANGE", { player });
  byId("menu").replaceChildren();
}

// A drag changes the scene once, when the token is dropped, and it lands in the middle of a cell.
function pickUp({ id, type, position }, down) {
  const snap = (pixels) => (Math.floor(pixels / DPI) + 0.5) * DPI;
  const drop = (up) => {
    const [x, y] = [up.x - down.x, up.y - down.y];
    if (x || y) void change([{ id, type, position: { x: snap(position.x + x), y: snap(position.y + y) } }]);
  };
  addEventListener("pointerup", drop, { once: true });
}

function openMenu(token) {
  if (!player.selection.includes(token.id)) select(token);
  const items = scene.items.filter((it) => player.selection.includes(it.id));
  const meets = (item, { key, value, operator }) =>
    ([key].flat().reduce((it, step) => it?.[step], item) === value) === (operator !== "!=");
  const applies = ({ filter: { roles, max = Infinity, every } }) =>
    roles.includes(player.role) && items.length <= max && items.every((item) => every.every((it) => meets(item, it)));
  const rows = [...menus.values()].flatMap(({ id, icons, embed, frame }) => {
    const textContent = icons.find(applies)?.label;
    if (!textContent) return [];
    if (embed) return [make("div", { textContent }), frameOf(embed.url, { height: embed.height })];
    return make("button", { textContent, onclick: () => post(frame, "OBR_CONTEXT_MENU_EVENT_CLICK", { id, context: { items } }) });
  });
  byId("menu").replaceChildren(...rows);
  byId("menu").style.cssText = `left: ${token.position.x - 115}px; top: ${token.position.y + 85}px`;
}

function elementOf(item) {
  const { type, position, style, text } = item;
  const element = make(type === "IMAGE" ? "button" : "div", { className: item.visible ? type : `${type} hidden` });
  const place = (x, y, width, height) => `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px;`;
  if (type === "IMAGE") {
    const size = Math.abs(item.scale.x) * DPI;
    element.style.cssText = place(position.x - size / 2, position.y - size / 2, size, size);
    element.id = `token-${item.id}`;
    element.textContent = item.name;
    element.onpointerdown = (event) => event.button === 0 && pickUp(item, event);
    element.onclick = (event) => select(item, event.shiftKey);
    element.oncontextmenu = (event) => (event.preventDefault(), openMenu(item));
    return element;
  }
  const { width, height } = text ?? item;
  const paint = text
    ? `font-size: ${text.style.fontSize}px`
    : `background: ${style.fillColor}; box-shadow: 0 0 0 ${style.strokeWidth / 2}px ${style.strokeColor}`;
  element.style.cssText = `${place(position.x, position.y, width, height)} z-index: ${item.zIndex + 1}; ${paint}`;
  Object.assign(element.dataset, { on: item.attachedTo, name: item.name });
  element.textContent = text?.plainText ?? "";
  return element;
}

// It draws every local item, so that a test sees one that should not have been made.
function draw() {
  const seen = (scene.items ?? []).filter((it) => it.visible || player.role === "GM");
  byId("map").replaceChildren(...[...seen, ...local].map(elementOf));
}

document.body.append(frameOf(manifest.background_url, { hidden: true }));
Object.assign(byId("action"), {
  hidden: false,
  textContent: manifest.action.title,
  onclick: () => (panel && !panel.hidden ? (panel.hidden = true) : openPanel()),
});
for (;;) takeScene(await (await fetch(`/scene?${scene.version}`)).json());
