// The window with the console's play panel in it.
import { GameContext } from "../../src/game";
import { Button, Form, Labelled, textIn } from "../../src/parts/controls";
import { Table } from "../../src/play/Table";
import { part } from "./part";
import { join, leave, seated, trouble, type Play } from "./session";
import { MODULE } from "./settings";

export const ICON = "fa-solid fa-user-secret";

const Door = () => (
  <section class="panel">
    <h2>Take your seat</h2>
    {trouble.value && (
      <p class="warning" role="status">
        {trouble.value}
      </p>
    )}
    <Form
      submit="Join"
      act={(data) => join(textIn(data, "link"))}
      beside={trouble.value && <Button act={leave}>Forget my link</Button>}
    >
      <Labelled label="Your invitation link">
        <input name="link" type="password" autocomplete="off" />
      </Labelled>
      <p class="muted">The GM makes one for each person in Shadowlog's console. It stays in this browser.</p>
    </Form>
  </section>
);

function Masthead({ play }: { play: Play }) {
  const confirm = () => play.dialogs.confirm("Leave?", "This browser forgets your link.", "Forget my link", leave);
  return (
    <header class="row heading">
      <h2>{play.now.value.summary.name}</h2>
      <span class="muted">{play.seat.name}</span>
      <span class={play.live.value ? "badge live" : "badge bad"}>{play.live.value ? "live" : "connecting"}</span>
      <Button kind="quiet" act={confirm}>
        Leave
      </Button>
    </header>
  );
}

function Panel() {
  const play = seated.value;
  if (!play) return <Door />;
  return (
    <GameContext.Provider key={play.run.id} value={play}>
      <Masthead play={play} />
      <Table />
    </GameContext.Provider>
  );
}

class PanelWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: MODULE,
    window: { title: "Shadowlog", icon: ICON, resizable: true },
    position: { width: 440, height: 680, left: 110 },
  };

  protected override _renderHTML() {
    return Promise.resolve(part("in-window", <Panel />));
  }

  /** Preact keeps it up to date, and drawing it afresh would lose what is being typed. */
  protected override _replaceHTML(drawn: HTMLElement, content: HTMLElement) {
    content.style.padding = "0";
    if (!content.firstElementChild) content.append(drawn);
  }
}

let panel: PanelWindow | undefined;

export const openPanel = () => void (panel ??= new PanelWindow()).render({ force: true });

export function offerPanel() {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    const order = Object.keys(tokens.tools).length;
    tokens.tools[MODULE] = { name: MODULE, title: "Shadowlog", icon: ICON, order, button: true, onChange: openPanel };
  });
}
