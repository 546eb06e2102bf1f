/** "universes.add_character" as "Add character". */
export function spoken(name) {
  const words = String(name).split(".").pop().replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const count = (number, thing, things = `${thing}s`) => `${number.toLocaleString("en")} ${number === 1 ? thing : things}`;

export function gameTime(ms) {
  const time = new Date(ms % 86_400_000).toISOString().slice(11, ms % 60_000 ? 19 : 16);
  return `Day ${Math.floor(ms / 86_400_000) + 1}, ${time}`;
}

export const wallDate = (at) => new Date(at).toLocaleDateString([], { dateStyle: "medium" });

export const wallTime = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const ROLES = { gm: "GM", player: "Player", spectator: "Spectator", auditor: "Auditor" };
