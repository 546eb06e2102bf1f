// Why a figure on a sheet is what it is.
import type { Schemas } from "shadowlog-client";
import { useGame, type Game } from "../game";
import { Await } from "../parts/controls";
import { useLoaded } from "../parts/tasks";

function Steps({ character, gauge }: { character: string; gauge: string }) {
  const game = useGame();
  const loaded = useLoaded(() => game.run.gaugeHistory(character, gauge), [game.version]);
  return (
    <Await loaded={loaded}>
      {({ steps }) => (
        <ol class="effects">
          {steps.toReversed().map(({ seq, before, after, text, headline }) => (
            <li class="effect">
              <p>
                <strong>
                  {before !== null && `${before} → `}
                  {after ?? "none"}
                </strong>{" "}
                {text || (!headline && "Something happened out of your sight.")}
              </p>
              <p class="note">
                Entry {seq}
                {headline && headline !== text && `: ${headline}`}
              </p>
            </li>
          ))}
        </ol>
      )}
    </Await>
  );
}

export const askWhy = (game: Game, card: Schemas["Card"], gauge: Schemas["Gauge"]) =>
  game.dialogs.ask(`Why? ${card.title}'s ${gauge.label}`, () => (
    <Steps character={card.character ?? ""} gauge={gauge.id ?? ""} />
  ));
