// A host's runs and campaigns.
import { useState } from "preact/hooks";
import type { Schemas, Shadowlog } from "shadowlog-client";
import { Await, Button, Fold, Labelled } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { count, entries, wallDate } from "../parts/words";
import { Masthead, dialogs } from "./frame";
import { Hosts } from "./Hosts";
import { Invitation } from "./Invitation";
import { NewGame } from "./NewGame";
import { go, linkTo } from "./place";
import { Webhooks } from "./Webhooks";

const PAGE = 24;

interface TileProps {
  run: Schemas["ListedRun"];
  game?: string;
  campaign?: string;
  isStale?: boolean;
}

export const RunTile = ({ run, game, campaign, isStale }: TileProps) => (
  <a class="tile" href={linkTo({ run: run.id })}>
    <span class="row">
      {game && <span class="badge game">{game}</span>}
      {isStale && <span class="badge amended">needs bringing up to date</span>}
      {run.closed && <span class="badge">closed</span>}
      {run.open_disputes > 0 && <span class="badge amended">{count(run.open_disputes, "dispute")}</span>}
    </span>
    <strong>{run.name}</strong>
    <span class="muted">
      {campaign && `${campaign} · `}
      {entries(run.seq)} · {wallDate(run.opened_at)}
    </span>
  </a>
);

async function allCampaigns(client: Shadowlog, after = 0): Promise<Schemas["CampaignSummary"][]> {
  const page = await client.campaigns({ after });
  return [...(page.more ? await allCampaigns(client, page.next) : []), ...page.campaigns.toReversed()];
}

export function Lobby({ client, me }: { client: Shadowlog; me: Schemas["Me"] }) {
  const [search, setSearch] = useState("");
  const [cursors, setCursors] = useState<number[]>([]);
  const q = search.trim() || undefined;
  const rulesets = useLoaded(() => client.rulesets(), []).value?.rulesets ?? [];
  const runs = useLoaded(
    () => client.runs({ order: "newest", limit: PAGE, q, after: cursors.at(-1) }),
    [q, cursors],
    q ? 150 : 0,
  );
  const everyCampaign = useLoaded(() => allCampaigns(client), []).value;
  const campaigns = everyCampaign?.filter((it) => it.name.toLowerCase().includes(q?.toLowerCase() ?? ""));
  const gameOf = (id: string) => rulesets.find((it) => it.id === id)?.name ?? id;
  const start = (kind: "run" | "campaign") => dialogs.ask(`New ${kind}`, () => <NewGame client={client} kind={kind} />);

  function importing<T>(title: string, send: (file: File | string) => Promise<T>) {
    const content = (
      <>
        <p>The export is verified before anything is stored.</p>
        <Labelled label="Export file">
          <input type="file" name="file" />
        </Labelled>
      </>
    );
    return dialogs.form(title, "Import", content, (data) => send(data.get("file") ?? ""));
  }

  const importRun = async () => go({ run: (await importing("Import a run", (file) => client.importRun(file))).id });

  async function importCampaign() {
    const { id, members } = await importing("Import a campaign", client.importCampaign);
    const links = members.map((it) => <Invitation label={`${it.name}'s new link, shown only now`} secret={it.key} />);
    try {
      if (members.length) await dialogs.form("Everyone has a new link", "Go to the campaign", links, () => undefined);
    } finally {
      go({ campaign: id });
    }
  }

  return (
    <>
      <Masthead title="Your games" who={me.name} />
      <main>
        <div class="row">
          <Button kind="primary" act={() => start("run")}>
            New run
          </Button>
          <Button act={() => start("campaign")}>New campaign</Button>
          <Button act={importRun}>Import a run</Button>
          <Button act={importCampaign}>Import a campaign</Button>
          <input
            class="search"
            type="search"
            aria-label="Search"
            placeholder="Search"
            value={search}
            onInput={(it) => {
              setSearch(it.currentTarget.value);
              setCursors([]);
            }}
          />
        </div>
        {!!campaigns?.length && (
          <>
            <h2>Campaigns</h2>
            <div class="tiles">
              {campaigns.map((it) => (
                <a class="tile" href={linkTo({ campaign: it.id })}>
                  <span class="badge game">{gameOf(it.ruleset)}</span>
                  <strong>{it.name}</strong>
                </a>
              ))}
            </div>
          </>
        )}
        <h2>Runs</h2>
        <Await loaded={runs}>
          {(page) => (
            <>
              {!page.runs.length && (
                <p class="muted">{q ? "No run has that in its name." : "No runs yet. Open one to begin."}</p>
              )}
              <div class="tiles">
                {page.runs.map((it) => (
                  <RunTile
                    key={it.id}
                    run={it}
                    game={gameOf(it.ruleset)}
                    campaign={everyCampaign?.find(({ id }) => id === it.campaign)?.name}
                  />
                ))}
              </div>
              <div class="row">
                {cursors.length > 0 && <Button act={() => setCursors(cursors.slice(0, -1))}>Newer runs</Button>}
                {page.more && <Button act={() => setCursors([...cursors, page.next])}>Older runs</Button>}
              </div>
            </>
          )}
        </Await>
        <Fold title="Webhooks">
          <Webhooks client={client} />
        </Fold>
        {me.kind === "admin" && (
          <Fold title="Hosts">
            <Hosts client={client} />
          </Fold>
        )}
      </main>
    </>
  );
}
