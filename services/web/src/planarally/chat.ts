// Results in PlanarAlly's chat. Each browser writes its own seat's headlines there, and sends them to nobody.
import type { Entry } from "shadowlog-client";
import type { Game } from "../game";
import { allEntries } from "../timeline/reading";
import type { Api } from "./api";

const STRUCK: Partial<Record<string, string>> = { voided: "taken back", dropped: "no longer possible" };

/** The chat reads Markdown, and would fetch a picture that a name or a reason asked for. */
const asText = (text: string) =>
  text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[!-/:-@[-`{-~]/g, "\\$&");

function markdownOf(entry: Entry): string {
  if (entry.hidden || !entry.headline) return "*Taken back.*";
  const struck = STRUCK[entry.status];
  return struck ? `~~${asText(entry.headline)}~~ *(${struck})*` : asText(entry.headline);
}

/** An entry that this seat cannot see may be a correction or a redaction. */
const mayRewrite = (entry: Entry) =>
  entry.hidden ?? (!!entry.corrects || entry.events.some((it) => it.type === "redacted"));

/** Gives the function that stops it. */
export function tellInChat({ systems: { chat } }: Api, game: Game, complain: (error: unknown) => void): () => void {
  const idOf = (entry: Entry) => `shadowlog ${game.run.id} ${entry.seq}`;
  let first: number | undefined;
  let rewriting = Promise.resolve();
  async function rewrite(from: number) {
    for (const it of await allEntries(game.run, { after: from - 1 })) chat.updateImage(idOf(it), markdownOf(it));
  }
  return game.onEntry((entry) => {
    const from = first;
    if (from && mayRewrite(entry)) rewriting = rewriting.then(() => rewrite(from)).catch(complain);
    if (entry.hidden || !entry.headline) return;
    first ??= entry.seq;
    chat.addMessage(idOf(entry), "Shadowlog", [markdownOf(entry)], false);
  });
}
