import { useGame } from "../game";
import { Rolls } from "../parts/Dice";
import { useLoaded } from "../parts/tasks";
import { headlineOf } from "./Outcome";
import { allEntries } from "./reading";

const LOOK_BACK = 5;

/** For a narrow screen, where the log is behind a tab, and for a screen reader. */
export function LastResult() {
  const game = useGame();
  const after = Math.max(0, game.now.value.summary.seq - LOOK_BACK);
  const { value: last } = useLoaded(
    async () => (await allEntries(game.run, { after })).findLast((it) => !it.hidden),
    [game.version],
  );
  return (
    <div class="panel last" role="status">
      {last && !last.hidden && (
        <>
          <p class="words">{headlineOf(last)}</p>
          <Rolls rolls={last.rolls.slice(0, 4)} />
        </>
      )}
    </div>
  );
}
