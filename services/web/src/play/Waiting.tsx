// What waits for someone's word: the rules' questions, table dice, players' requests and disputes.
import type { Action, Draft, Schemas } from "shadowlog-client";
import { CommandForm } from "../forms/CommandForm";
import { CommandPicker } from "../forms/CommandPicker";
import { useGame } from "../game";
import { Card } from "../parts/Card";
import { Button, Fold } from "../parts/controls";
import { askForDice } from "../parts/Dice";
import { useLoaded } from "../parts/tasks";
import { gameCommands } from "../timeline/corrections";
import { Dispute } from "../timeline/Dispute";
import { asksNothing, openAction } from "./PlayForm";

export function Waiting({ actions }: { actions: Action[] }) {
  const { scene, summary } = useGame().now.value;
  return (
    <>
      {Object.values(scene.prompts).map((it) => (
        <Prompt key={it.id} prompt={it} answers={actions.filter(({ command }) => command.prompt === it.id)} />
      ))}
      {summary.awaited_rolls.map((it) => (
        <AwaitedRoll key={it.seq} roll={it} />
      ))}
      {Object.values(scene.requests).map((it) => (
        <Request key={it.id} request={it} />
      ))}
      {summary.disputes.map((it) => (
        <Dispute key={it.raised_at} dispute={it} />
      ))}
    </>
  );
}

function Prompt({ prompt, answers }: { prompt: Schemas["OpenPrompt"]; answers: Action[] }) {
  const game = useGame();
  return (
    <section class="panel prompt" aria-label={prompt.question}>
      <p>
        <strong>{prompt.question}</strong>
      </p>
      <div class="row">
        {answers.map((it) => (
          <Button
            key={it.label}
            kind={it.now ? "now" : "quiet"}
            title={it.blocked ?? undefined}
            act={() => (asksNothing(it) ? game.send(it.command as Draft) : openAction(game, it))}
          >
            {it.label}
          </Button>
        ))}
        {!answers.length && <span class="muted">Waiting for an answer.</span>}
      </div>
    </section>
  );
}

function AwaitedRoll({ roll }: { roll: Schemas["AwaitedRoll"] }) {
  const game = useGame();
  const { seq, character, sender } = roll;
  const caption = character ? `${game.nameOf(character)}'s ${roll.what}` : roll.what;
  const isSender = sender === game.seat.id;
  const report = async () =>
    game.send({ type: "report_roll", seq, faces: await askForDice(game.dialogs, { ...roll, caption }) });
  return (
    <section class="panel prompt" aria-label={`Waiting for ${caption}`}>
      <p>
        <strong>Waiting for {caption}.</strong>
      </p>
      <div class="row">
        {(game.isGm || (character ? game.controls(character) : isSender)) && (
          <Button kind="now" act={report}>
            Throw {roll.count}d{roll.sides}
          </Button>
        )}
        {(game.isGm || isSender) && <Button act={() => game.send({ type: "stop_waiting", seq })}>Call it off</Button>}
      </div>
    </section>
  );
}

function Request({ request }: { request: Schemas["OpenRequest"] }) {
  const game = useGame();
  const asked = request.command as Draft;
  const grant = (command?: Draft) => game.send({ type: "grant", request: request.id, command });
  const check = useLoaded(() => (game.isGm ? game.run.check(asked) : undefined), [request.id, game.version]).value;
  const sheet = check?.card;
  const change = () =>
    game.dialogs.ask<unknown>(`Change ${request.name}'s request`, (done) => (
      <CommandPicker items={gameCommands(game)} first={asked.type}>
        {(item) => (
          <CommandForm
            item={item}
            start={item.type === asked.type ? asked : {}}
            submit="Grant it so"
            act={async (command) => done(await grant(command))}
          />
        )}
      </CommandPicker>
    ));
  const deny = () =>
    game.dialogs.text("Deny the request", "Why not? The table is told", "Deny", (reason) =>
      game.send({ type: "deny", request: request.id, reason: reason || undefined }),
    );
  return (
    <section class="panel dispute" aria-label={`${request.name}'s request ${request.id}`}>
      <p>
        <strong>{request.name} asks for</strong>{" "}
        {!sheet || asked.type === "spawn"
          ? request.text
          : check.changes?.length
            ? `a change to ${sheet.title}:`
            : `a character, ${sheet.title}.`}
      </p>
      {check?.changes?.map((it) => (
        <p>{it}</p>
      ))}
      {[check?.problem?.detail, ...(check?.warnings ?? [])].map((it) => it && <p class="warning">{it}</p>)}
      {sheet && (
        <Fold title="The sheet">
          <Card card={sheet} />
          <p class="note">{request.text}</p>
        </Fold>
      )}
      {game.isGm ? (
        <div class="row">
          <Button kind="now" act={() => grant()}>
            Grant
          </Button>
          <Button act={change}>Change</Button>
          <Button act={deny}>Deny</Button>
        </div>
      ) : (
        <p class="muted">Waiting for the GM.</p>
      )}
    </section>
  );
}
