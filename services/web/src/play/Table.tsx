// Everything that it takes to play. It fits itself to the width that it is given, so a tabletop can use it as a panel.
import { useEffect, useState } from "preact/hooks";
import { useGame } from "../game";
import { PlayMap } from "../map/PlayMap";
import { Card } from "../parts/Card";
import { Button } from "../parts/controls";
import { redo, undo } from "../timeline/corrections";
import { LastResult } from "../timeline/LastResult";
import { Timeline } from "../timeline/Timeline";
import { Actions, useActions } from "./Actions";
import { Cast } from "./Cast";
import { CommandLine } from "./CommandLine";
import { openLibrary } from "./Library";
import { NewCharacterButton } from "./NewCharacter";
import { RevealButton } from "./Reveal";
import { Sheet } from "./Sheet";
import { Status } from "./Status";
import { Waiting } from "./Waiting";

const PANES = ["Actions", "Map", "Sheet", "Log"] as const;

/** A tabletop has a map of its own, and so asks for none. */
export function Table({ entry, withMap = false }: { entry?: number; withMap?: boolean }) {
  const game = useGame();
  const [pane, setPane] = useState<(typeof PANES)[number]>(entry ? "Log" : "Actions");
  const {
    cards: { cards, turn },
    summary,
  } = game.now.value;
  const cardOf = (id: string | null | undefined) => (id ? cards.find((it) => it.character === id) : undefined);
  const own = cards.filter((it) => it.character && game.controls(it.character));
  const due = own.find((it) => it.character === turn?.current) ?? own[0];
  const shown = cardOf(game.chosen.value) ?? due;
  const actor = (shown && own.includes(shown) ? shown : due)?.character ?? undefined;
  const seatActions = useActions(undefined);
  const actions = useActions(actor);
  const plays = game.isGm || game.seat.role === "player";
  const hasMap = withMap && cards.some((it) => it.character && (it.at ?? game.isGm));

  // Whoever's turn it becomes is the one to act for. A tabletop goes by its tokens.
  const ownTurn = withMap && turn?.current && game.controls(turn.current) && turn.id;
  useEffect(() => {
    if (ownTurn) game.chosen.value = undefined;
  }, [ownTurn, game]);

  function choose(character: string) {
    // A second press lets go of a target. Letting go of one's own would put someone else under the buttons.
    game.chosen.value = character === game.chosen.value && !game.controls(character) ? undefined : character;
    if (!game.controls(character)) game.target.value = game.chosen.value;
  }

  return (
    <div class="table">
      <div class={`panes showing-${pane.toLowerCase()}`}>
        <Cast chosen={shown?.character ?? undefined} choose={choose} />
        <Status />
        <LastResult />
        {hasMap && <PlayMap actor={actor} actions={actions} />}
        <div class="act stack">
          <Waiting actions={seatActions} />
          {summary.closed && (
            <p class="panel muted">This run is closed. It can still be read, disputed and corrected.</p>
          )}
          {plays && !summary.closed && (
            <section class="panel" aria-label="Actions">
              <h2>{actor ? game.nameOf(actor) : game.isGm ? "Nobody is here yet" : "You have no character yet"}</h2>
              {actor ? <Actions actions={actions} character={actor} /> : <NewCharacterButton kind="primary" />}
              <CommandLine character={actor} isMeant={actor === game.chosen.value || actor === turn?.current} />
              {game.mayThrow && (
                <label class="check">
                  <input
                    type="checkbox"
                    checked={game.throwsByHand.value}
                    onChange={(it) => (game.throwsByHand.value = it.currentTarget.checked)}
                  />
                  I throw my own dice
                </label>
              )}
            </section>
          )}
          {game.isGm && (
            <section class="panel" aria-label="The GM's actions">
              <div class="row heading">
                <h2>The table</h2>
                {actor && !summary.closed && <NewCharacterButton />}
                {withMap && summary.campaign && <Button act={() => openLibrary(game)}>Library</Button>}
                <RevealButton />
                <Button act={() => undo(game)}>Undo</Button>
                <Button act={() => redo(game)}>Redo</Button>
              </div>
              <Actions actions={seatActions} />
            </section>
          )}
        </div>
        <div class="sheet stack">
          {shown && <Sheet card={shown} actions={shown.character === actor ? actions : []} />}
          {cards
            .filter((it) => !it.character)
            .map((it) => (
              <Card key={it.id} card={it} />
            ))}
        </div>
        <div class="log">
          <Timeline key={entry} around={entry} />
        </div>
        <nav class="switcher" aria-label="Panes">
          {PANES.filter((it) => hasMap || it !== "Map").map((it) => (
            <button type="button" aria-pressed={it === pane} onClick={() => setPane(it)}>
              {it}
            </button>
          ))}
        </nav>
      </div>
    </div>
  );
}
