// All that Foundry is told of an entry. Every browser gets it, so it is only what a spectator would see.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import type { Entry } from "shadowlog-client";
import { MODULE } from "../settings";
import { asHtml } from "../text";

export const STRUCK: Partial<Record<string, string>> = { voided: "taken back", dropped: "no longer possible" };

/** The same in every browser, so that whoever posts next finds the message. */
export const idOf = (run: string, seq: number) => bytesToHex(sha256(`${run} ${seq}`)).slice(0, 16);

export const isNews = (entry: Entry) => !entry.hidden && !!entry.table_headline && !STRUCK[entry.status];

export function contentOf(entry: Entry): string {
  if (entry.hidden || !entry.table_headline) return "<p><em>Taken back.</em></p>";
  const [told, struck] = [asHtml(entry.table_headline), STRUCK[entry.status]];
  // It does not say "amended", since what was amended may be a part that the table never saw.
  return struck ? `<p><s>${told}</s> <em>(${struck})</em></p>` : `<p>${told}</p>`;
}

export const messageOf = (run: string, entry: Entry) => ({
  _id: idOf(run, entry.seq),
  content: contentOf(entry),
  speaker: { alias: "Shadowlog" },
  whisper: [],
  flags: { [MODULE]: { entry: { run, seq: entry.seq } } },
});
