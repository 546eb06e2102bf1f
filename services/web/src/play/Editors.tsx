// Forms that start from how things stand, and send only what differs.
import { useState } from "preact/hooks";
import type { Draft } from "shadowlog-client";
import { Fields } from "../forms/Fields";
import { Paper } from "../forms/Paper";
import { readAll, typedAll, type Field, type Values } from "../forms/typed";
import { useGame, type Game } from "../game";
import { Form } from "../parts/controls";
import { Forecast } from "./Forecast";

const isRecord = (value: unknown): value is Values => !!value && typeof value === "object" && !Array.isArray(value);

/** Null stands for what has been taken out. */
function differing(old: Values, now: Values, deep: boolean): Values {
  const names = Object.keys({ ...old, ...now }).filter((it) => JSON.stringify(old[it]) !== JSON.stringify(now[it]));
  return Object.fromEntries(
    names.map((name) => {
      const [was, is] = [old[name], now[name]];
      return [name, deep && isRecord(was) && isRecord(is) ? differing(was, is, deep) : (is ?? null)];
    }),
  );
}

interface Props {
  fields: Field[];
  values: Values;
  /** A sheet's groups are merged, so only their differences need be sent. */
  isSheet?: boolean;
  command: (changes: Values) => Draft;
  submit: string;
  done: () => void;
}

function Editor({ fields, values, isSheet = false, command, submit, done }: Props) {
  const game = useGame();
  const [first] = useState(() => typedAll(fields, values));
  const [typed, setTyped] = useState(first);
  function sent() {
    const touched = fields.filter((it) => typed[it.name] !== first[it.name]);
    const usual = Object.fromEntries(isSheet ? [] : touched.map((it) => [it.name, it.default]));
    const changes = differing(readAll(touched, first), { ...usual, ...readAll(touched, typed) }, isSheet);
    if (!Object.keys(changes).length) throw new Error("Nothing is changed yet.");
    return command(changes);
  }
  function foreseen() {
    try {
      return <Forecast sent={sent()} />;
    } catch {
      return null; // Pressing the button will say what is wrong.
    }
  }
  const draw = (some: Field[]) => <Fields fields={some} typed={typed} set={setTyped} pickers={{}} />;
  return (
    <Form submit={submit} act={() => game.send(sent()).then(done)}>
      {isSheet ? <Paper fields={fields} draw={draw} /> : draw(fields)}
      {foreseen()}
    </Form>
  );
}

export function HouseRules({ done }: { done: () => void }) {
  const game = useGame();
  const command = (options: Values) => ({ type: "set_options", options });
  const [fields, values] = [game.catalogue.option_fields, game.now.value.scene.options];
  return <Editor fields={fields} values={values} command={command} submit="Set them" done={done} />;
}

/** A player's edit is a request. */
export async function editSheet(game: Game, character: string) {
  const values = (await game.run.characterFile(character)).sheet;
  const edit = (changes: Values) => ({ type: "edit_sheet", character, changes });
  return game.dialogs.ask(`Edit ${game.nameOf(character)}`, (done) => (
    <Editor
      fields={game.catalogue.sheet_fields}
      values={values}
      isSheet
      command={(changes) => (game.isGm ? edit(changes) : { type: "request", command: edit(changes) })}
      submit={game.isGm ? "Save" : "Ask the GM"}
      done={done}
    />
  ));
}
