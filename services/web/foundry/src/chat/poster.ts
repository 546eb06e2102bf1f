// The leading tab posts and corrects the messages. Its cursor is in the world, so another can take over.
import type { Entry, Run } from "shadowlog-client";
import { keepUp } from "../chore";
import { isLeader, leads } from "../leader";
import { earlierRuns, type Play } from "../session";
import { MODULE, withValue } from "../settings";
import { isRedaction } from "./log";
import { contentOf, idOf, isNews, messageOf } from "./message";

const posted = () => game.settings.get(MODULE, "posted");

async function* pagesOf(run: Run, after: number) {
  for (let more = true; more;) {
    const page = await run.entries({ after, include: "corrected" });
    yield page;
    ({ next: after, more } = page);
  }
}

async function amend(run: string, entry: Entry) {
  const message = game.messages.get(idOf(run, entry.seq)) as ChatMessage | undefined;
  const content = contentOf(entry);
  if (message && message.content !== content) await message.update({ content });
}

async function show(run: string, entry: Entry) {
  if (!isLeader()) throw new Error("Another tab has taken over.");
  if (game.messages.has(idOf(run, entry.seq))) await amend(run, entry);
  else if (isNews(entry)) await ChatMessage.implementation.create(messageOf(run, entry), { keepId: true });
}

/** The cursor moves only once a page is told, so after any failure the same page is told again. */
async function postRun(run: Run, campaign: string | null, start: number) {
  const { id } = run;
  for await (const { entries, next } of pagesOf(run, posted()[id]?.seq ?? start)) {
    for (const entry of entries.flatMap((it) => [it, ...((it.corrected ?? []) as Entry[])])) await show(id, entry);
    // A redaction does not say what it removed.
    if (entries.some(isRedaction))
      for await (const page of pagesOf(run, 0)) for (const entry of page.entries) await amend(id, entry);
    if (posted()[id]?.seq !== next)
      await game.settings.set(MODULE, "posted", withValue(posted(), id, { seq: next, campaign }));
  }
}

/** The earlier runs that have more to tell, from the first that this world heard of. */
function runsBehind() {
  const runs = earlierRuns.peek();
  const first = runs.findIndex((it) => it.id in posted());
  return first < 0 ? [] : runs.slice(first).filter((it) => it.seq > (posted()[it.id]?.seq ?? 0));
}

async function catchUp(play: Play, joinedAt: number) {
  const { campaign } = play.now.value.summary;
  for (const { id } of runsBehind()) await postRun(play.client.run(id), campaign, 0);
  // A game that is new to this world does not flood the chat with its past. A campaign's next run is told whole.
  const isNextRun = campaign && Object.values(posted()).some((it) => it.campaign === campaign);
  await postRun(play.run, campaign, isNextRun ? 0 : joinedAt);
}

export const postCards = () =>
  keepUp({
    what: "the chat",
    watch: (wake) => earlierRuns.subscribe(() => void (runsBehind().length && wake())),
    workFor(play) {
      const joinedAt = play.now.peek().summary.seq;
      return async () => void ((await leads()) && (await catchUp(play, joinedAt)));
    },
  });
