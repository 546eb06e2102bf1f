// A message holds only the table's headline. Each browser draws over it what its own seat may see.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ShownEntry } from "shadowlog-client";
import { GameContext } from "../../../src/game";
import { Button } from "../../../src/parts/controls";
import { Rolls } from "../../../src/parts/Dice";
import { useLoaded } from "../../../src/parts/tasks";
import { correct, dispute, isAboutTheRecord } from "../../../src/timeline/corrections";
import { Dispute } from "../../../src/timeline/Dispute";
import { headlineOf } from "../../../src/timeline/Outcome";
import { part } from "../part";
import { whileSeated, type Play } from "../session";
import { MODULE } from "../settings";
import { Log } from "./log";
import { STRUCK } from "./message";

const MOST_ROLLS = 4;

/** The community's types leave the chat log empty. */
interface Scrolling {
  isAtBottom?: boolean;
  scrollBottom?: () => Promise<void>;
}

const current = signal<Log | undefined>(undefined);

function Ruling({ play, entry }: { play: Play; entry: ShownEntry }) {
  const { seq } = entry;
  const button = (label: string, act: () => unknown) => (
    <Button kind="quiet" act={act}>
      {label}
    </Button>
  );
  const edit = (label: string, op: "void" | "revert" | "restore") =>
    button(label, () => correct(play, [{ op, seq }], `${label} entry ${seq}`));
  if (play.seat.role === "spectator" || isAboutTheRecord(entry)) return null;
  if (!play.isGm) return button("Dispute", () => dispute(play, seq));
  if (entry.status === "voided") return entry.corrects ? null : edit("Restore", "restore");
  return edit("Undo", entry.corrects ? "revert" : "void");
}

/** A card is taller than the words that Foundry made room for. */
function keepScrolledDown() {
  const chat = ui.chat as Scrolling | undefined;
  if (chat?.isAtBottom) void chat.scrollBottom?.();
}

function SeatsCard({ log, seq }: { log: Log; seq: number }) {
  const { play } = log;
  const { value: entry } = useLoaded(() => log.entry(seq), [log.revision.value, play.rights, play.live.value]);
  useEffect(keepScrolledDown, [entry, play.now.value.summary.open_disputes]);
  if (!entry || entry.hidden) return <Posted />;
  const { disputes } = play.now.value.summary;
  const isDisputed = disputes.some((it) => it.seq === seq);
  // A secret dispute has no card of its own.
  const threads = disputes.filter((it) => (it.secret ? it.seq : it.raised_at) === seq);
  return (
    <article class={`panel chat-card ${entry.status in STRUCK ? "struck" : ""}`} aria-label={`Entry ${seq}`}>
      {!threads.some((it) => it.raised_at === seq) && <p class="words">{headlineOf(entry)}</p>}
      <Rolls rolls={entry.rolls.slice(0, MOST_ROLLS)} />
      <GameContext.Provider value={play}>
        {threads.map((it) => (
          <Dispute key={it.raised_at} dispute={it} />
        ))}
      </GameContext.Provider>
      <footer class="row">
        <span class="note">
          {seq} · {entry.by.name}
        </span>
        {entry.status !== "standing" && <span class={`badge ${entry.status}`}>{entry.status}</span>}
        {isDisputed && <span class="badge bad">disputed</span>}
        <Ruling play={play} entry={entry} />
      </footer>
    </article>
  );
}

const Posted = () => (
  <div class="panel chat-card">
    <slot />
  </div>
);

function Card({ run, seq }: { run: string; seq: number }) {
  const log = current.value;
  return log?.play.run.id === run ? <SeatsCard log={log} seq={seq} /> : <Posted />;
}

export function drawCards() {
  whileSeated((play) => {
    const stop = (current.value = new Log(play)).watch();
    return () => {
      stop();
      current.value = undefined;
    };
  });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const entry = message.getFlag(MODULE, "entry");
    const content = html.querySelector(".message-content");
    // Any user can put flags on a message.
    if (!content || !Number.isInteger(entry?.seq)) return;
    content.replaceChildren(part("in-chat", <Card run={entry.run} seq={entry.seq} />, [...content.childNodes]));
  });
}
