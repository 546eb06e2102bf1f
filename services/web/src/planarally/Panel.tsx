// A button over the board, and behind it a place to paste a link, and then the table.
import { render } from "preact";
import type { ReadonlySignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Button, Complaint, Form, Labelled, textIn } from "../parts/controls";
import { Table } from "../play/Table";
import { Seated } from "../Seated";
import { MapBox } from "./MapBox";
import type { Seat } from "./seat";
import type { Watch } from "./watch";

declare const PANEL_STYLES: string;

interface Props {
  seat: Seat;
  watch: ReadonlySignal<Watch | undefined>;
}

/** A shadow root keeps each one's styles from the other. */
export function drawPanel(host: HTMLElement, props: Props, closed: AbortSignal) {
  const root = host.attachShadow({ mode: "open" });
  // PlanarAlly cannot see the input inside, and would take Backspace as "delete the selected shape".
  for (const type of ["keydown", "keyup"]) host.addEventListener(type, (event) => event.stopPropagation());
  render(<Drawer {...props} />, root);
  closed.addEventListener("abort", () => render(null, root));
}

function Drawer(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div class="shadowlog">
      <style>{PANEL_STYLES}</style>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        Shadowlog
      </button>
      <main hidden={!open}>{props.seat.now.value ? <Panel {...props} /> : <Door seat={props.seat} />}</main>
    </div>
  );
}

const Door = ({ seat }: { seat: Seat }) => (
  <section class="panel">
    <p>Paste the link that your GM sent you. It stays in this browser.</p>
    <Form submit="Join" act={(data) => seat.join(textIn(data, "link"))}>
      <Labelled label="Your link">
        <input name="link" type="password" autocomplete="off" required />
      </Labelled>
    </Form>
    <p class="note">If you are the GM, make the links in the Shadowlog console, with one for yourself.</p>
  </section>
);

function Panel({ seat, watch }: Props) {
  const { game, error } = seat.now.value ?? {};
  const shown = game?.gone.value ? undefined : game;
  const forget = () => Promise.resolve(seat.leave());
  const leave = () =>
    shown?.dialogs.confirm("Leave the game", "You will need your link to come back.", "Forget my link", forget) ??
    forget();
  return (
    <>
      <header class="row">
        <h1>{shown?.now.value.summary.name}</h1>
        {shown && (
          <span class={shown.live.value ? "badge live" : "badge bad"}>{shown.live.value ? "live" : "connecting"}</span>
        )}
        <Button kind="quiet" title="Forget your link in this browser" act={leave}>
          Leave
        </Button>
      </header>
      <Complaint error={error} />
      {!game && !error && <p class="muted">Loading…</p>}
      {game && (
        <Seated key={game.run.id} game={game}>
          {watch.value && <MapBox watch={watch.value} />}
          <Table />
        </Seated>
      )}
    </>
  );
}
