// One run: its tabs, and what they share.
import type { FunctionComponent } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Shadowlog } from "shadowlog-client";
import { Game } from "../game";
import { Button } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { ROLES, gameTime } from "../parts/words";
import { Status } from "../play/Status";
import { Table } from "../play/Table";
import { Seated } from "../Seated";
import { correct } from "../timeline/corrections";
import { AuditPage } from "./AuditPage";
import { LaterRun } from "./CampaignPage";
import { Masthead, Stuck } from "./frame";
import { linkTo, type PageProps } from "./place";
import { RecapPage } from "./RecapPage";
import { keepReceipts } from "./receipts";
import { ReplayPage } from "./ReplayPage";
import { Invitation, SeatsPage } from "./SeatsPage";

// The first two ids are in links that people have saved.
const PAGES: { id: string; title: string; Page: FunctionComponent<PageProps>; isFor?: (game: Game) => boolean }[] = [
  { id: "timeline", title: "Play", Page: ({ place }) => <Table withMap entry={Number(place.entry) || undefined} /> },
  { id: "sheets", title: "Replay", Page: ReplayPage },
  { id: "recap", title: "Recap", Page: RecapPage },
  {
    id: "audit",
    title: "Audit",
    Page: AuditPage,
    isFor: (game) => game.isGm || game.seat.role === "auditor" || game.now.value.summary.record_open,
  },
  { id: "seats", title: "Seats and run", Page: SeatsPage, isFor: (game) => game.isGm },
];

export function RunPage({ client, me, place }: PageProps & { client: Shadowlog }) {
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), [leaving]);
  const { value: game, error } = useLoaded(
    () => Game.open(client, client.run(place.run ?? "", place.as), leaving.signal),
    [],
  );
  useEffect(() => game && keepReceipts(game), [game]);
  useEffect(() => game?.dialogs.closeAll(), [game, place.page]);
  if (error ?? game?.gone.value) return <Stuck error={error ?? game?.gone.value} />;
  if (!game) return <main class="narrow muted">Loading…</main>;

  const { summary, cards } = game.now.value;
  const pages = PAGES.filter((it) => it.isFor?.(game) ?? true);
  const current = pages.find((it) => it.id === place.page) ?? pages[0];
  const role = ROLES[game.seat.role];
  return (
    <Seated game={game}>
      <Masthead title={summary.name} who={game.seat.name === role ? role : `${game.seat.name} (${role})`}>
        <span class="muted">
          <span class="game-name">{game.catalogue.name} · </span>
          {gameTime(cards.clock)}
        </span>
        <span class={game.live.value ? "badge live" : "badge bad"}>{game.live.value ? "live" : "connecting"}</span>
      </Masthead>
      <nav class="tabs" aria-label="Pages">
        {pages.map((it) => (
          <a
            href={linkTo({ run: place.run, as: place.as, page: it.id })}
            aria-current={it === current ? "page" : undefined}
          >
            {it.title}
          </a>
        ))}
        {summary.campaign && me.kind !== "seat" && <a href={linkTo({ campaign: summary.campaign })}>Campaign</a>}
      </nav>
      <main>
        {place.as && (
          <p class="panel dispute">
            You see and act as {game.seat.name}. <a href={linkTo({ run: place.run })}>Back to the GM's seat</a>
          </p>
        )}
        {summary.campaign && me.kind !== "seat" && (
          <LaterRun campaign={client.campaign(summary.campaign)} run={summary.id} />
        )}
        {game.isGm && !summary.campaign && current === pages[0] && <Invitation />}
        {game.isGm && summary.carried_from.some((it) => it.stale) && (
          <div class="panel dispute">
            <p>A correction in an earlier run has changed the characters that were carried into this one.</p>
            <Button act={() => correct(game, [{ op: "recarry" }], "Bring the characters up to date")}>
              Bring them up to date
            </Button>
          </div>
        )}
        {current !== pages[0] && <Status withTurn />}
        {current && <current.Page me={me} place={place} />}
      </main>
    </Seated>
  );
}
