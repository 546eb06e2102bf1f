// Hooks, collections, and the way to world.py.
export const randomID = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  find = (test) => this.contents.find(test);
  filter = (test) => this.contents.filter(test);
}

const hooks = new Map();
let lastHook = 0;
const listenersOf = (name) => [...hooks.values()].filter((it) => it.name === name);
export const Hooks = {
  on: (name, fn) => (hooks.set(++lastHook, { name, fn }), lastHook),
  once: (name, fn) => Hooks.on(name, fn),
  off: (_, id) => hooks.delete(id),
  call: (name, ...args) => listenersOf(name).every((it) => it.fn(...args) !== false),
  callAll: (name, ...args) => listenersOf(name).forEach((it) => it.fn(...args)),
};

let applied = 0;

export async function share(change) {
  const response = await fetch("/changes", { method: "POST", body: JSON.stringify({ ...change, by: game.user.id }) });
  if (!response.ok) throw new Error(await response.text());
  const count = Number(await response.text());
  while (applied < count) await new Promise((resolve) => setTimeout(resolve, 5));
}

export async function receive(APPLY) {
  const changes = await (await fetch(`/changes?${applied}`)).json();
  for (const change of changes) APPLY[change.kind](change);
  applied += changes.length;
}

export class Flagged {
  flags = {};
  getFlag = (scope, key) => this.flags[scope]?.[key];
}
