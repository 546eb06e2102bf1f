import { signal } from "@preact/signals";
import type { Entry } from "shadowlog-client";
import { allEntries } from "../../../src/timeline/reading";
import type { Play } from "../session";

const PAGE = 50;

export const isRedaction = (entry: Entry) => !entry.hidden && entry.events.some((it) => it.type === "redacted");

/** A run's entries for the cards, read a page at a time, since Foundry draws a hundred messages at once. */
export class Log {
  /** It rises whenever an entry that was read may have changed. */
  readonly revision = signal(0);
  private readonly pages = new Map<string, Promise<Entry[]>>();

  constructor(readonly play: Play) {}

  /** Gives the function that stops it. */
  watch(): () => void {
    return this.play.onEntry((entry) => {
      // An entry that this seat cannot see may be a redaction.
      if (!entry.corrects && !entry.hidden && !isRedaction(entry)) return;
      this.pages.clear();
      this.revision.value++;
    });
  }

  async entry(seq: number): Promise<Entry> {
    const { run, rights } = this.play;
    const after = seq - 1 - ((seq - 1) % PAGE);
    const key = JSON.stringify([after, rights]);
    const page = this.pages.get(key) ?? allEntries(run, { after, upto: after + PAGE });
    this.pages.set(key, page);
    page.catch(() => this.pages.delete(key));
    return (await page).find((it) => it.seq === seq) ?? run.entry(seq);
  }
}
