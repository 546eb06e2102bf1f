import type { Schemas, Shadowlog } from "shadowlog-client";
import { Await, Box, Button, Labelled, Tick, textIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { wallTime } from "../parts/words";
import { dialogs } from "./frame";
import { showOnce } from "./Hosts";

export function Webhooks({ client }: { client: Shadowlog }) {
  const webhooks = useLoaded(() => client.webhooks(), []);

  async function add() {
    const content = (
      <>
        <Labelled label="Address">
          <input name="url" type="url" />
        </Labelled>
        <Tick name="gm">Send the GM's secrets too</Tick>
      </>
    );
    const made = await dialogs.form("Add a webhook", "Add", content, (data) =>
      client.createWebhook({ url: textIn(data, "url"), view: data.has("gm") ? "gm" : "table" }),
    );
    webhooks.reload();
    await showOnce("The webhook is on", "Its signing secret", made.secret);
  }

  async function test(id: string) {
    const { ok, status, detail } = await client.testWebhook(id);
    await dialogs.ask(ok ? "It arrived" : "It did not arrive", () => (
      <p>{detail ?? `The receiver answered ${status}.`}</p>
    ));
  }

  const rekey = async (id: string) => {
    const { secret } = await dialogs.confirm("A new secret?", "The receiver will need it.", "Make a new secret", () =>
      client.rekeyWebhook(id),
    );
    await showOnce("A new secret", "Its signing secret", secret);
  };

  const row = ({ id, url, view, off, failures, retry_at, delivered_at }: Schemas["Webhook"]) => (
    <div key={id}>
      <div class="row listed-row">
        <strong>{url}</strong>
        {view === "gm" && <span class="badge secret">with secrets</span>}
        <Button kind="quiet" act={() => test(id)}>
          Test
        </Button>
        {(off ?? retry_at) && (
          <Button kind="quiet" act={() => client.resumeWebhook(id).then(webhooks.reload)}>
            Resume
          </Button>
        )}
        <Button kind="quiet" act={() => rekey(id)}>
          New secret
        </Button>
        <Button
          kind="quiet"
          act={() =>
            dialogs.confirm("Delete the webhook?", url, "Delete", () => client.deleteWebhook(id)).then(webhooks.reload)
          }
        >
          Delete
        </Button>
      </div>
      {off && <p class="warning">It is off: {off}</p>}
      <p class="note">
        {delivered_at ? `Last delivered ${wallTime(delivered_at)}.` : "Nothing has been delivered yet."}
        {retry_at && ` The next try is ${wallTime(retry_at)}.`}
      </p>
      {failures.slice(-3).map((it) => (
        <p class="note">
          {wallTime(it.at)}: {it.detail}
        </p>
      ))}
    </div>
  );

  return (
    <Box title="Webhooks">
      <p class="muted">Each entry of each of your runs is sent to these addresses, signed.</p>
      <Await loaded={webhooks}>{({ webhooks }) => webhooks.map(row)}</Await>
      <Button act={add}>Add a webhook</Button>
    </Box>
  );
}
