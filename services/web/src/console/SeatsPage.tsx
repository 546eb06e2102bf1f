// Who sits at the table, and what can be done with the run as a whole.
import { Problem } from "shadowlog-client";
import { useGame } from "../game";
import { Box, Button, Labelled, download, textIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { redact } from "../timeline/redacting";
import { startNextRun } from "./CampaignPage";
import { dialogs } from "./frame";
import { People } from "./People";
import { go, linkTo } from "./place";
import type { PageProps } from "./place";

const Deed = ({
  label,
  act,
  kind,
  children,
}: {
  label: string;
  act: () => unknown;
  kind?: string;
  children: string;
}) => (
  <div class="deed">
    <div>
      <Button kind={kind} act={act}>
        {label}
      </Button>
    </div>
    <span class="muted">{children}</span>
  </div>
);

/** For a GM who is still alone at the table. */
export function Invitation() {
  const { run } = useGame();
  const isAlone = useLoaded(run.seats, []).value?.seats.every((it) => it.role === "gm");
  return isAlone ? (
    <p class="muted">
      Nobody else has a seat yet. <a href={linkTo({ run: run.id, page: "seats" })}>Invite your players</a>
    </p>
  ) : null;
}

export function SeatsPage({ me }: PageProps) {
  const game = useGame();
  const { client, run } = game;
  const { summary, cards } = game.now.value;
  const isHost = me.kind === "admin" || me.kind === "host";
  const campaign = me.kind !== "seat" && summary.campaign && client.campaign(summary.campaign);
  const cast = cards.cards.flatMap((it) => (it.character ? { id: it.character, name: it.title } : []));
  const roster = {
    list: async () => (await run.seats()).seats,
    // Someone who is invited into a campaign's run is wanted at the next one too.
    create: campaign ? campaign.createMember : run.createSeat,
    change: run.changeSeat,
    rekey: run.rekeySeat,
    revoke: run.revokeSeat,
  };

  const rename = () =>
    dialogs.text(
      "Rename the run",
      "Name",
      "Rename",
      (name) => run.change({ name }).then(() => game.refresh()),
      summary.name,
    );
  const adopt = async () =>
    go({
      campaign: (
        await dialogs.text(
          "Make it a campaign",
          "Name",
          "Make the campaign",
          (name) => client.createCampaign({ name, from_run: run.id }),
          summary.name,
        )
      ).id,
    });
  const open = () =>
    dialogs.confirm(
      "Open the record?",
      "Every seat can then read every secret, and check the dice.",
      "Open the record",
      () => game.send({ type: "open_record" }),
    );
  const close = () =>
    dialogs.confirm(
      "Close the run?",
      "Play ends and the dice are revealed. It can still be disputed, corrected and forked.",
      "Close the run",
      () => game.send({ type: "close_run" }),
    );
  async function erase() {
    const lost = summary.campaign ? " Its characters go back to how they last stood in another run." : "";
    const meaning = `Its log and its seats are gone for good.${lost} Export it first if you may want it back.`;
    await dialogs.confirm("Erase the run?", meaning, "Erase for good", () =>
      run.delete().catch((error: unknown) => {
        if (!(error instanceof Problem) || error.body.pointer !== "/roll_back") throw error;
        return dialogs.confirm("Erase it anyway?", error.message, "Erase anyway", () =>
          run.delete({ roll_back: true }),
        );
      }),
    );
    go({});
  }

  async function fork() {
    const content = (
      <>
        <Labelled label="Name">
          <input name="name" defaultValue={`${summary.name.slice(0, 190)} (fork)`} />
        </Labelled>
        <Labelled label="Up to entry">
          <input name="at" type="number" required min={1} max={summary.seq} defaultValue={summary.seq} />
        </Labelled>
      </>
    );
    const made = await dialogs.form("Fork the run", "Make the fork", content, (data) =>
      run.fork({ name: textIn(data, "name"), at: Number(textIn(data, "at")) }),
    );
    go({ run: made.id });
  }

  return (
    <>
      <People title="Seats" roster={roster} cast={cast} version={summary.seq} run={run.id} />
      <Box title="The run">
        {campaign && (
          <Deed label="Start the next run" act={() => startNextRun(campaign)}>
            The party and the house rules carry on, and so do the members' links.
          </Deed>
        )}
        {isHost && !summary.campaign && (
          <Deed label="Make it a campaign" act={adopt}>
            Play on in further runs, with the same characters and links.
          </Deed>
        )}
        <Deed label="Rename" act={rename}>
          Change what the run is called.
        </Deed>
        <Deed label="Export" act={async () => download(await run.export(), `${summary.name}.jsonl`)}>
          The whole record as a file, secrets and all, without any words that were removed.
        </Deed>
        <Deed
          label="Save the original"
          act={async () => download(await run.export({ original: true }), `${summary.name} (original).jsonl`)}
        >
          The same with removed words still in it, as the players' receipts fit it. Keep it to yourself.
        </Deed>
        <Deed label="Remove words" act={() => redact(game)}>
          Find words that should not have been typed, and take them out.
        </Deed>
        {isHost && (
          <Deed label="Fork" act={fork}>
            Play on from any entry, in a run of its own.
          </Deed>
        )}
        {!summary.closed && (
          <Deed label="Close" act={close}>
            End play and reveal the dice.
          </Deed>
        )}
        {summary.closed && !summary.record_open && (
          <Deed label="Open the record" act={open}>
            Let every seat audit the run, secrets included.
          </Deed>
        )}
        {isHost && (
          <Deed label="Erase" kind="danger" act={erase}>
            Delete the run for good.
          </Deed>
        )}
      </Box>
    </>
  );
}
