// The map on the play screen: drag to move, and press someone to attack them.
import { useState } from "preact/hooks";
import type { Action } from "shadowlog-client";
import { useGame } from "../game";
import { Button, Complaint, Form } from "../parts/controls";
import { useTask } from "../parts/tasks";
import { Forecast } from "../play/Forecast";
import { openAction } from "../play/PlayForm";
import { between, said } from "./geometry";
import type { Place } from "./scale";
import { MapView, placed } from "./MapView";

const APART_CM = 300;

export function PlayMap({ actor, actions }: { actor?: string; actions: Action[] }) {
  const game = useGame();
  const task = useTask();
  const [pressed, press] = useState<string>();
  const { cards, zones, turn } = game.now.value.cards;
  const tokens = placed(cards);
  const [own, target] = [actor, pressed].map((id) => tokens.find((it) => it.id === id));

  function move(character: string, at: Place) {
    const moving = { type: "move_to", character, at };
    const start = tokens.find((it) => it.id === character)?.at ?? at;
    return game.dialogs.ask<unknown>(`${game.nameOf(character)}: move to ${said(at)}`, (done) => (
      <Form
        submit="Move"
        act={() => game.send(moving).then(done)}
        beside={
          game.isGm && (
            <Button act={() => game.send({ ...moving, type: "place" }).then(done)}>Just put them there</Button>
          )
        }
      >
        <p>{between(start, at)} m.</p>
        <Forecast sent={moving} />
      </Form>
    ));
  }

  function put(character: string) {
    // By those whom the table sees, or a gap in the row would show where someone hides.
    const seen = tokens.filter((it) => !game.now.value.scene.characters[it.id]?.hidden);
    const x_cm = Math.max(-APART_CM, ...seen.map((it) => it.at.x_cm)) + APART_CM;
    const y_cm = game.now.value.scene.characters[character]?.hidden ? APART_CM : 0;
    return game.send({ type: "place", character, at: { x_cm, y_cm } });
  }

  const aimed = actions.filter((it) => it.aims_at && it.choices[it.aims_at]?.some(({ value }) => value === pressed));
  const off = game.isGm ? cards.filter((it) => it.character && !it.at) : [];
  return (
    <section class="panel map" aria-label="Map">
      {tokens.length > 0 && (
        <MapView
          cards={cards}
          zones={zones}
          current={turn?.current}
          marked={pressed}
          isHidden={(character) => !!game.now.value.scene.characters[character]?.hidden}
          mayMove={game.controls}
          onMove={(character, at) => task.run(() => move(character, at))}
          onPress={(id) => press(id === pressed ? undefined : id)}
        />
      )}
      <Complaint error={task.error} />
      {target && (
        <div class="row" role="group" aria-label={`Aimed at ${target.title}`}>
          <strong>
            {target.title}
            {own && own !== target && `, ${between(own.at, target.at)} m from ${own.title}`}
          </strong>
          {own !== target &&
            aimed.map((it) => (
              <Button kind={it.now ? "now" : ""} act={() => openAction(game, it, [pressed])}>
                {it.label}
              </Button>
            ))}
          {game.controls(target.id) && own !== target && (
            <Button kind="quiet" act={() => (game.chosen.value = target.id)}>
              Act as {target.title}
            </Button>
          )}
          {game.isGm && (
            <Button kind="quiet" act={() => game.send({ type: "place", character: target.id, at: null })}>
              Take off the map
            </Button>
          )}
        </div>
      )}
      {off.length > 0 && (
        <div class="row">
          <span class="muted">Put on the map:</span>
          {off.map((it) => (
            <Button key={it.id} kind="quiet" act={() => put(it.character ?? "")}>
              {it.title}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
