import type { Action, Draft } from "shadowlog-client";
import { CommandForm } from "../forms/CommandForm";
import type { Pickers } from "../forms/Fields";
import type { Values } from "../forms/typed";
import { useGame, type Game, type Item } from "../game";
import { Tick } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { unmarked } from "../parts/words";
import { Forecast } from "./Forecast";
import { HouseRules } from "./Editors";

interface Props {
  item: Item;
  start?: Values;
  asked?: string[];
  offered?: Pickers;
  submit?: string;
  isSheet?: boolean;
  done: () => void;
}

/** The players' living characters, where the GM is about to do something to one of them. */
function useParty(item: Item, character: unknown): string[] {
  const game = useGame();
  const applies = game.isGm && item.role === "gm" && item.type.includes(".") && game.isCharacter(character);
  const seats = useLoaded(() => (applies ? game.run.seats() : undefined), [applies]).value?.seats ?? [];
  const party = game.now.value.cards.cards
    .filter((card) => !card.conditions?.some((it) => it.id === "dead"))
    .flatMap((card) => card.character ?? [])
    .filter((id) => seats.some((it) => it.role === "player" && it.characters.includes(id)));
  return party.includes(String(character)) ? party : [];
}

/** A command to play now. One that is not the seat's to send goes to the GM as a request. */
export function PlayForm({ item, submit = item.label, done, asked, ...form }: Props) {
  const game = useGame();
  const asSent = (command: Draft): Draft => (game.maySend(item) ? command : { type: "request", command });
  // A secret entry would not hide a new character. Its own field does, so that is what is offered.
  const hides = game.isGm && item.fields.some((it) => it.name === "hidden");
  const shown = asked ?? item.fields.filter((it) => it.required).map((it) => it.name);
  const party = useParty(item, form.start?.character);
  async function play(command: Draft, data: FormData) {
    if (!game.maySend(item)) game.lastAsked.set(item.type, command);
    const forEach = { type: "batch", commands: party.map((character) => ({ ...command, character })) };
    await game.send(data.has("party") ? forEach : asSent(command), data.has("secret"));
    done();
  }
  return (
    <CommandForm
      {...form}
      item={item}
      asked={hides ? [...shown, "hidden"] : shown}
      submit={game.maySend(item) ? submit : "Ask the GM"}
      act={play}
      foresee={(command) => <Forecast sent={asSent(command)} />}
      more={party.length > 1 && <Tick name="party">The same for each of {party.map(game.nameOf).join(", ")}</Tick>}
      beside={game.isGm && !hides && <Tick name="secret">Secret: hide it, and what it makes</Tick>}
    />
  );
}

export const asksNothing = (action: Action) => !action.needs.length && !Object.keys(action.choices).length;

/** Each choice starts as the wanted one if that is on offer, and otherwise as the first. Nobody is picked unasked. */
function startOf(game: Game, action: Action, item: Item, wanted: unknown[]): Values {
  const firsts = Object.entries(action.choices).map(([name, choices]) => {
    const isTarget = (value: unknown) => name === action.aims_at && value === game.target.value;
    const found = choices.find((it) => wanted.includes(it.value)) ?? choices.find((it) => isTarget(it.value));
    const value = (found ?? (choices.some((it) => game.isCharacter(it.value)) ? undefined : choices[0]))?.value;
    return [name, value !== undefined && item.fields.find((it) => it.name === name)?.many ? [value] : value] as const;
  });
  return { ...action.command, ...Object.fromEntries(firsts) };
}

export function ActionForm({ action, wanted = [], done }: { action: Action; wanted?: unknown[]; done: () => void }) {
  const game = useGame();
  const item = game.item(String(action.command.type));
  if (!item) return null;
  if (item.type === "set_options") return <HouseRules done={done} />;
  // A figure or a list that the button filled in is shown, or it would be added to unseen.
  const isShown = (value: unknown) =>
    typeof value === "number" || (Array.isArray(value) && value.every(game.isCharacter));
  const figures = Object.keys(action.command).filter((name) => isShown(action.command[name]));
  const asked = [...Object.keys(action.choices), ...action.needs, ...figures];
  return (
    <>
      <p class="muted rule">{unmarked(item.summary)}</p>
      <PlayForm
        item={item}
        start={startOf(game, action, item, wanted)}
        asked={asked}
        offered={action.choices}
        submit={action.label}
        done={done}
      />
    </>
  );
}

export const openAction = (game: Game, action: Action, wanted?: unknown[]) => {
  const { character } = action.command;
  const title = typeof character === "string" ? `${game.nameOf(character)}: ${action.label}` : action.label;
  return game.dialogs.ask(title, (done) => <ActionForm action={action} wanted={wanted} done={done} />);
};
