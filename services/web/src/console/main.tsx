import { signal } from "@preact/signals";
import { render } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Problem, Shadowlog } from "shadowlog-client";
import { DialogStack } from "../parts/dialogs";
import { useLoaded } from "../parts/tasks";
import "../styles/parts.css";
import "../styles/console.css";
import { CampaignPage } from "./CampaignPage";
import { Door, Stuck, dialogs } from "./frame";
import { publicUrl } from "./Invitation";
import { Lobby } from "./Lobby";
import { arrive, home, nameTheGame, type Place } from "./place";
import { RunPage } from "./RunPage";

const RETRIES = 3;
const place = signal(arrive());

addEventListener("hashchange", () => {
  dialogs.closeAll();
  place.value = arrive();
});

function SignedIn({ secret, place }: { secret: string; place: Place }) {
  const client = useMemo(() => new Shadowlog(home, secret, RETRIES), [secret]);
  const { value: me, error } = useLoaded(() => client.me(), []);
  useEffect(() => void (publicUrl.value = me?.public_url), [me]);
  if (error) return error instanceof Problem && error.status === 401 ? <Door error={error} /> : <Stuck error={error} />;
  if (!me) return <main class="narrow muted">Loading…</main>;
  const run = me.kind === "seat" ? me.run : place.run;
  const campaign = me.kind === "member" ? me.campaign : place.campaign;
  // A bookmark has to say which game it is of, for a device that remembers several.
  nameTheGame({ run: me.kind === "seat" ? (run ?? undefined) : place.run, campaign: me.campaign ?? place.campaign });
  if (run) return <RunPage key={`${run} ${place.as}`} client={client} me={me} place={{ ...place, run }} />;
  return campaign ? (
    <CampaignPage key={campaign} client={client} me={me} id={campaign} />
  ) : (
    <Lobby client={client} me={me} />
  );
}

function Console() {
  const { key, ...rest } = place.value;
  return (
    <>
      {key ? <SignedIn key={key} secret={key} place={rest} /> : <Door />}
      <DialogStack dialogs={dialogs} />
    </>
  );
}

const page = document.getElementById("page") as HTMLElement;
page.replaceChildren();
render(<Console />, page);
