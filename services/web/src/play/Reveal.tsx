import { useGame } from "../game";
import { Button, Tick, textsIn } from "../parts/controls";

/** For an encounter that is met all at once. */
export function RevealButton() {
  const game = useGame();
  const hidden = Object.entries(game.now.value.scene.characters).filter(([, sheet]) => sheet?.hidden);
  const ticks = hidden.map(([id]) => (
    <Tick name="who" value={id}>
      {game.nameOf(id)}
    </Tick>
  ));
  function reveal(data: FormData) {
    const commands = textsIn(data, "who").map((character) => ({ type: "set_hidden", character, hidden: false }));
    if (!commands.length) throw new Error("Tick those who come into view.");
    return game.send({ type: "batch", commands });
  }
  const ask = () => game.dialogs.form("Who comes into view?", "Reveal them", ticks, reveal);
  return hidden.length > 1 ? <Button act={ask}>Reveal several</Button> : null;
}
