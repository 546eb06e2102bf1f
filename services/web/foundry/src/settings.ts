// Foundry sends "world" and "user" settings to every browser. Only a "client" setting stays in this one.

export const MODULE = "shadowlog";

export function registerSettings() {
  const kept = { config: false, type: Object, default: {} };
  game.settings.register(MODULE, "links", { ...kept, scope: "client" });
  game.settings.register(MODULE, "unseen", { ...kept, scope: "client" });
  game.settings.register(MODULE, "placedUnseen", { ...kept, scope: "client" });
  game.settings.register(MODULE, "placed", { ...kept, scope: "world" });
  game.settings.register(MODULE, "leader", { ...kept, scope: "world" });
  game.settings.register(MODULE, "posted", { ...kept, scope: "world" });
}

/** Client settings are shared by all the worlds and users of one browser. */
export const whoAndWhere = () => `${game.world.id}.${game.user.id}`;

export function withValue<T>(record: Record<string, T>, name: string, value: T | undefined): Record<string, T> {
  const others = Object.fromEntries(Object.entries(record).filter(([it]) => it !== name));
  return value === undefined ? others : { ...others, [name]: value };
}
