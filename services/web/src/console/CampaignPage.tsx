import { useEffect } from "preact/hooks";
import type { Campaign, Schemas, Shadowlog } from "shadowlog-client";
import { Card } from "../parts/Card";
import { Button, Fold, Labelled, Tick, download, textIn, textsIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { Masthead, Stuck, dialogs } from "./frame";
import { RunTile } from "./Lobby";
import { People } from "./People";
import { go, linkTo } from "./place";

const POLL_MS = 3000;

/** A campaign has no stream, and players wait for the GM to open the evening's run. */
function usePolling(reload: () => void) {
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && reload(), POLL_MS);
    return () => clearInterval(timer);
  }, [reload]);
}

export function LaterRun({ campaign, run }: { campaign: Campaign; run: string }) {
  const { value, reload } = useLoaded(campaign.summary, []);
  usePolling(reload);
  const last = value?.runs.at(-1);
  return last && last.id !== run ? (
    <p class="panel prompt">
      The campaign has moved on to <a href={linkTo({ run: last.id })}>{last.name}</a>.
    </p>
  ) : null;
}

export async function startNextRun(campaign: Campaign) {
  const [{ runs }, { characters }] = await Promise.all([campaign.summary(), campaign.characters()]);
  const content = (
    <>
      <Labelled label="Name">
        <input name="name" defaultValue={`Run ${runs.length + 1}`} autocomplete="off" />
      </Labelled>
      {runs.at(-1)?.closed === false && (
        <p class="warning">{runs.at(-1)?.name} is still open. What happens there from now on will not follow.</p>
      )}
      {characters.length > 0 && (
        <fieldset>
          <legend>Who comes along</legend>
          {characters.map((it) => (
            <Tick name="party" value={it.id} on={it.in_party}>
              {it.name} ({it.condition})
            </Tick>
          ))}
        </fieldset>
      )}
    </>
  );
  const made = await dialogs.form("Start the next run", "Start it", content, (data) =>
    campaign.createRun({ name: textIn(data, "name"), characters: textsIn(data, "party") }),
  );
  if (made.warnings?.length)
    await dialogs.form(
      "The new run has started",
      "Go to it",
      made.warnings.map((it) => <p class="warning">{it}</p>),
      () => undefined,
    );
  go({ run: made.id });
}

export function CampaignPage({ client, me, id }: { client: Shadowlog; me: Schemas["Me"]; id: string }) {
  const campaign = client.campaign(id);
  const { value, error, reload } = useLoaded(() => Promise.all([campaign.summary(), campaign.characters()]), []);
  usePolling(reload);
  if (error) return <Stuck error={error} />;
  if (!value) return <main class="narrow muted">Loading…</main>;

  const [{ name, runs, stale }, { characters }] = value;
  const { createMember: create, changeMember: change, rekeyMember: rekey, revokeMember: revoke } = campaign;
  const roster = { list: async () => (await campaign.members()).members, create, change, rekey, revoke };
  const rename = () =>
    dialogs.text("Rename the campaign", "Name", "Rename", (name) => campaign.change({ name }), name).then(reload);
  const remove = () =>
    dialogs
      .confirm(
        "Delete the campaign?",
        "Its library is gone, and its members' links stop working. Its runs stay with you.",
        "Delete it",
        campaign.delete,
      )
      .then(() => go({}));
  return (
    <>
      <Masthead title={name} who={me.name}>
        <span class="badge game">campaign</span>
      </Masthead>
      <main>
        {me.role === "gm" && (
          <div class="row">
            <Button kind="primary" act={() => startNextRun(campaign)}>
              {runs.length ? "Start the next run" : "Start the first run"}
            </Button>
            <Button act={rename}>Rename</Button>
            <Button act={async () => download(await campaign.export(), `${name}.jsonl`)}>Export</Button>
            {me.kind !== "member" && (
              <Button kind="danger" act={remove}>
                Delete
              </Button>
            )}
          </div>
        )}
        <h2>Runs</h2>
        {!runs.length && <p class="muted">No run has been opened yet.</p>}
        <div class="tiles">
          {runs.toReversed().map((it) => (
            <RunTile key={it.id} run={it} isStale={stale.includes(it.id)} />
          ))}
        </div>
        {me.role === "gm" && <People title="Members" roster={roster} cast={characters} />}
        {characters.length > 0 && (
          <Fold title="Characters">
            <div class="cards">
              {characters.map((it) => (
                <Card key={it.id} card={it.card} />
              ))}
            </div>
          </Fold>
        )}
      </main>
    </>
  );
}
