import type { Entry, Run } from "shadowlog-client";

/** All that a query finds, since a page of long entries ends early. */
export async function allEntries(run: Run, query: Parameters<Run["entries"]>[0]): Promise<Entry[]> {
  const page = await run.entries({ limit: 1000, ...query });
  return [...page.entries, ...(page.more ? await allEntries(run, { ...query, after: page.next }) : [])];
}

/** The entries that were inserted later, wherever their corrections stand in the log. */
export const insertions = async (run: Run, after = 0) =>
  (await allEntries(run, { after, event: "corrected" })).filter(placeOf);

export const placeOf = (entry: Entry) => (entry.hidden ? undefined : entry.inserted_after);
