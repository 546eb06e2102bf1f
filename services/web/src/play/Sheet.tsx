import type { Action, Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { Card } from "../parts/Card";
import { Button, download } from "../parts/controls";
import { editSheet } from "./Editors";
import { openAction } from "./PlayForm";
import { askWhy } from "./Why";

/** A character's card. A weapon, skill or spell on it opens the likeliest action that takes it. */
export function Sheet({ card, actions }: { card: Schemas["Card"]; actions: Action[] }) {
  const game = useGame();
  const character = card.character ?? "";
  const hidden = game.now.value.scene.characters[character]?.hidden;

  function picker(label: string) {
    for (const action of actions.filter((it) => !it.blocked && game.item(String(it.command.type))?.role === "player")) {
      const choice = Object.values(action.choices)
        .flat()
        .find((it) => it.label.toLowerCase() === label.toLowerCase());
      if (choice) return () => openAction(game, action, [choice.value]);
    }
    return undefined;
  }

  async function save() {
    download(new Blob([JSON.stringify(await game.run.characterFile(character), null, 1)]), `${card.title}.json`);
  }

  return (
    <Card card={card} picker={picker} why={(gauge) => askWhy(game, card, gauge)}>
      {game.controls(character) && (
        <>
          {game.isGm && (
            <Button kind="quiet" act={() => game.send({ type: "set_hidden", character, hidden: !hidden })}>
              {hidden ? "Reveal" : "Hide"}
            </Button>
          )}
          {game.catalogue.sheet_fields.length > 0 && (
            <Button kind="quiet" act={() => editSheet(game, character)}>
              Edit
            </Button>
          )}
          <Button kind="quiet" act={save}>
            Save as a file
          </Button>
        </>
      )}
    </Card>
  );
}
