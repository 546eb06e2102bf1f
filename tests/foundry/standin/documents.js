// Scenes, tokens and combats. A change is asked for here, and takes effect when it comes back from world.py.
import { Collection, Flagged, Hooks, randomID, share } from "./wire.js";

const POSITION = ["x", "y", "elevation", "width", "height", "shape"];
const pick = (from, names) => Object.fromEntries(names.map((name) => [name, from[name]]));

export const scenes = new Collection();
Object.defineProperty(scenes, "active", { get: () => scenes.find((it) => it.active) });

export class Scene {
  tokens = new Collection();
  active = false;
  grid = { size: 100, distance: 20, units: "ft" };
  /** Pixels count from the corner of the padding. */
  dimensions = { sceneX: 100, sceneY: 100 };

  constructor(id) {
    scenes.set((this.id = id), this);
  }
}

export class TokenDocument extends Flagged {
  hidden = false;
  actorId = null;
  shape = 4;
  movement = { state: "completed" };

  constructor(parent, name, x, y) {
    super();
    Object.assign(this, { parent, name, id: name, uuid: `Scene.${parent.id}.Token.${name}` });
    this._source = { x, y, elevation: 0, width: 1, height: 1, shape: 4 };
    parent.tokens.set(name, this);
  }

  getCenterPoint({ x, y, width, height }) {
    return { x: x + (width * this.parent.grid.size) / 2, y: y + (height * this.parent.grid.size) / 2 };
  }

  change = (data) => share({ kind: "token", scene: this.parent.id, id: this.id, changes: data });
  setFlag = (scope, key, value) => this.change({ flags: { [scope]: { [key]: value } } });
  unsetFlag = (scope) => this.change({ flags: { [scope]: {} } });

  /** Each checkpoint ends a leg. A leg is a movement of its own, and keeps none of the first one's own options. */
  async move(waypoints, { method = "api", ...options } = {}, chain = []) {
    const origin = { ...this._source };
    const path = [waypoints].flat().map((it) => ({ ...origin, action: "walk", intermediate: false, ...it }));
    if (!path.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y))) throw new Error("Pixels are whole.");
    const passed = path.splice(0, path.findIndex((it) => it.checkpoint) + 1 || path.length);
    const destination = pick(passed.at(-1), POSITION);
    // The grid's own steps come between the user's waypoints.
    const step = { ...passed[0], x: origin.x, intermediate: true };
    const sections = { passed: { waypoints: [step, ...passed] }, pending: { waypoints: path } };
    const movement = { id: randomID(), chain, origin, destination, method, ...sections };
    if (!Hooks.call("preMoveToken", this, movement, options)) return false;
    await this.change({ ...destination, action: passed[0].action, state: path.length ? "pending" : "completed" });
    return !path.length || this.move(path, { method }, [...chain, movement.id]);
  }
}

class Combatant extends Flagged {
  constructor(data) {
    super();
    this.take(data);
  }

  take(data) {
    this._source = { ...this._source, ...data };
    Object.assign(this, this._source, { id: this._source._id });
  }
}

export const combats = new Collection();

export class Combat extends Flagged {
  static implementation = Combat;
  combatants = new Collection();
  round = 0;
  turn = null;

  static async create(data) {
    const id = randomID();
    await share({ kind: "combat", id, changes: data });
    return combats.get(id);
  }

  get turns() {
    return this.combatants.contents.sort((a, b) => b.initiative - a.initiative || (a.id > b.id ? 1 : -1));
  }

  async update(changes, options = {}) {
    if (Hooks.call("preUpdateCombat", this, changes, options)) await share({ kind: "combat", id: this.id, changes });
  }

  async delete(options = {}) {
    if (Hooks.call("preDeleteCombat", this, options)) await share({ kind: "combatDeleted", id: this.id });
  }

  embed = (changes) => share({ kind: "combatants", id: this.id, changes });
  createEmbeddedDocuments = (_, rows) => this.embed(rows.map((it) => ({ ...it, _id: randomID() })));
  updateEmbeddedDocuments = (_, rows) => this.embed(rows);
  deleteEmbeddedDocuments = (_, ids) => this.embed(ids.map((_id) => ({ _id, deleted: true })));

  nextRound = () => this.update({ round: this.round + 1, turn: 0 }, { direction: 1 });
  previousTurn = () => this.update({ round: this.round, turn: this.turn - 1 }, { direction: -1 });
  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.turns.length ? this.update({ round: this.round, turn }, { direction: 1 }) : this.nextRound();
  }
}

export const APPLY = {
  scene({ id, changes }) {
    if (changes.active) for (const scene of scenes.values()) scene.active = false;
    Hooks.callAll("updateScene", Object.assign(scenes.get(id), changes), changes);
  },
  token({ scene, id, changes }) {
    const token = scenes.get(scene).tokens.get(id);
    if ("x" in changes) Object.assign(token, { _source: pick(changes, POSITION), movement: { state: changes.state } });
    else Object.assign(token, changes);
    Hooks.callAll("updateToken", token, changes);
  },
  combat({ id, changes }) {
    const old = combats.get(id);
    combats.set(id, Object.assign(old ?? new Combat(), changes, { id }));
    Hooks.callAll(old ? "updateCombat" : "createCombat", combats.get(id), changes);
  },
  combatDeleted({ id }) {
    combats.delete(id);
    Hooks.callAll("deleteCombat");
  },
  combatants({ id, changes }) {
    const { combatants } = combats.get(id);
    for (const row of changes) {
      const old = combatants.get(row._id);
      if (row.deleted) combatants.delete(row._id);
      else if (old) old.take(row);
      else combatants.set(row._id, new Combatant(row));
      Hooks.callAll(`${row.deleted ? "delete" : old ? "update" : "create"}Combatant`);
    }
  },
};
