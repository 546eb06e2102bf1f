import { useGame } from "../game";
import { count } from "../parts/words";

/** What the game is waiting for. It shows on every tab, since on a phone the rest may be out of sight. */
export function Status({ withTurn = false }: { withTurn?: boolean }) {
  const game = useGame();
  const { scene, summary, cards } = game.now.value;
  const [requests, disputes] = [Object.keys(scene.requests).length, summary.disputes.length];
  const forTheGm = [requests && count(requests, "request"), disputes && count(disputes, "dispute")].filter(Boolean);
  const waits = [...Object.values(scene.prompts), ...summary.awaited_rolls];
  const asked = waits.map((it) => (it.character ? game.nameOf(it.character) : "an answer"));
  const told = [
    withTurn && cards.turn?.current && `It is ${game.nameOf(cards.turn.current)}'s turn.`,
    asked.length && `Waiting for ${[...new Set(asked)].join(", ")}.`,
    forTheGm.length && `For the GM: ${forTheGm.join(", ")}.`,
  ];
  return (
    <p class="status" aria-live="polite">
      {told.filter(Boolean).join(" ") || null}
    </p>
  );
}
