// The frame behind the extension's button: a place to paste a link, and then the table.
import OBR from "@owlbear-rodeo/sdk";
import { useEffect, useMemo } from "preact/hooks";
import type { Game } from "../game";
import { Button, Complaint, Form, Labelled, textIn } from "../parts/controls";
import { Table } from "../play/Table";
import { Seated } from "../Seated";
import { characterOf } from "./bindings";
import type { Kept } from "./kept";
import { FREELY } from "./moves";
import { keyIn, sit } from "./seat";

export function Panel({ kept }: { kept: Kept }) {
  const { game, error } = useMemo(() => sit(kept), [kept]).value;
  if (!kept.get("key")) return <Door kept={kept} />;
  const shown = game?.gone.value ? undefined : game;
  return (
    <main>
      <header class="row">
        <h1>{shown?.now.value.summary.name ?? "Shadowlog"}</h1>
        {shown && (
          <span class={shown.live.value ? "badge live" : "badge bad"}>{shown.live.value ? "live" : "connecting"}</span>
        )}
        <Button kind="quiet" title="Forget your link in this browser" act={() => leave(kept, shown)}>
          Leave
        </Button>
      </header>
      {!kept.lasts.value && (
        <p class="warning">
          This browser lets the extension store nothing. A reload forgets your link
          {shown?.isGm && ", and which tokens are hidden characters"}.
        </p>
      )}
      <Complaint error={error} />
      {!game && !error && <p class="muted">Loading…</p>}
      {game && (
        <Seated key={game.run.id} game={game}>
          <Target game={game} kept={kept} />
          {game.isGm && <Freely kept={kept} />}
          <Table />
        </Seated>
      )}
    </main>
  );
}

async function leave(kept: Kept, game?: Game) {
  const forget = () => Promise.resolve(kept.set("key", undefined));
  await (game?.dialogs.confirm("Leave the game", "You will need your link to come back.", "Forget my link", forget) ??
    forget());
}

const Door = ({ kept }: { kept: Kept }) => (
  <main>
    <header>
      <h1>Shadowlog</h1>
    </header>
    <section class="panel">
      <p>Paste the link that your GM sent you. It stays in this browser, and Owlbear never gets it.</p>
      <Form submit="Join" act={async (data) => kept.set("key", await keyIn(textIn(data, "link")))}>
        <Labelled label="Your link">
          <input name="link" type="password" autocomplete="off" required />
        </Labelled>
      </Form>
      <p class="note">If you are the GM, make the links in the Shadowlog console, with one for yourself.</p>
    </section>
  </main>
);

const Freely = ({ kept }: { kept: Kept }) => (
  <label class="row freely">
    <input
      type="checkbox"
      checked={!!kept.get(FREELY)}
      onChange={(it) => kept.set(FREELY, it.currentTarget.checked ? "yes" : undefined)}
    />
    Drag freely, with no rule and no cost
  </label>
);

/** Takes the chosen character and the target from the map. */
function Target({ game, kept }: { game: Game; kept: Kept }) {
  useEffect(() => followSelection(game, kept), [game, kept]);
  const aimedAt = kept.get("target");
  useEffect(() => {
    if (!aimedAt) return;
    game.target.value = aimedAt;
    kept.set("target", undefined);
  }, [aimedAt, game, kept]);
  const card = game.now.value.cards.cards.find((it) => it.character && it.character === game.target.value);
  if (!card) return null;
  return (
    <div class="row aim">
      <span>
        Target: <strong>{card.title}</strong>
      </span>
      <Button kind="quiet" act={() => (game.target.value = undefined)}>
        Clear
      </Button>
    </div>
  );
}

/** Selecting your own token acts as it. Any other, or a second one, is the target. */
function followSelection(game: Game, kept: Kept): () => void {
  let latest: string | undefined;
  async function take(selection: string[] = []) {
    if (selection.join() === latest) return;
    latest = selection.join();
    const tokens = selection.length ? await OBR.scene.items.getItems(selection) : [];
    if (selection.join() !== latest) return;
    const characters = tokens
      .toSorted((a, b) => selection.indexOf(a.id) - selection.indexOf(b.id))
      .flatMap((it) => characterOf(it, kept) ?? []);
    const actor = characters.find(game.controls);
    const target = characters.find((it) => it !== actor);
    if (actor) game.chosen.value = actor;
    if (target) game.target.value = target;
  }
  void OBR.player.getSelection().then(take);
  return OBR.player.onChange((player) => void take(player.selection));
}
