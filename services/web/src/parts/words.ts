import type { Schemas } from "shadowlog-client";

export const count = (number: number, thing: string, things = `${thing}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? thing : things}`;

export const entries = (number: number) => count(number, "entry", "entries");

export function gameTime(ms: number): string {
  const time = new Date(ms % 86_400_000).toISOString().slice(11, ms % 60_000 ? 19 : 16);
  return `Day ${Math.floor(ms / 86_400_000) + 1}, ${time}`;
}

export const wallDate = (at: string) => new Date(at).toLocaleDateString([], { dateStyle: "medium" });

export const wallTime = (at: string) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Rounding never makes a chance look certain or impossible. */
export function percent(ppm: number): string {
  if (ppm > 0 && ppm < 10_000) return "under 1%";
  return ppm > 990_000 && ppm < 1_000_000 ? "over 99%" : `${Math.round(ppm / 10_000)}%`;
}

export type Role = Schemas["Me"]["role"];

export const ROLES: Record<Role, string> = { gm: "GM", player: "Player", spectator: "Spectator", auditor: "Auditor" };

/** A rule's summary marks the names of fields for programmers. */
export const unmarked = (text: string) => text.replace(/`([^`]*)`/g, (_, name: string) => name.replaceAll("_", " "));
