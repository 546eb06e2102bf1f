import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft } from "shadowlog-client";
import { useGame, type Item } from "../game";
import { Fold, Form } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { Fields, type Pickers } from "./Fields";
import { Paper } from "./Paper";
import { asText, readAll, typedAll, type Choice, type Field, type Typed, type Values } from "./typed";

interface Props {
  item: Item;
  start?: Values;
  /** The fields to show at once. Otherwise, those that are required or filled in. */
  asked?: string[];
  /** An action's own choices, which have the legal ones first. */
  offered?: Pickers;
  /** For a correction: the entry after which the command is played. */
  at?: number;
  submit: string;
  act: (command: Draft, data: FormData) => unknown;
  /** Drawn above the button, from the command as it stands. */
  foresee?: (command: Draft) => ComponentChildren;
  /** Under the fields. */
  more?: ComponentChildren;
  beside?: ComponentChildren;
  /** Whether it makes a character, and so is laid out as a sheet. */
  isSheet?: boolean;
}

const FOR_PROGRAMS = ["id", "ref", "left_out"];

export function CommandForm(props: Props) {
  const { item, start = {}, asked, offered = {}, at, submit, act, foresee, more, beside, isSheet } = props;
  const game = useGame();
  const [first] = useState(() => typedAll(item.fields, start));
  const [typed, setTyped] = useState(first);
  const named = Object.fromEntries(
    item.fields.filter((it) => it.names_something ?? it.values).map((it) => [it.name, asText(typed[it.name])]),
  );
  const fetched = useLoaded(() => game.run.choices({ ...named, type: item.type }, at), [named, at ?? game.version]);
  const isUntouched = Object.keys(named).every((name) => typed[name] === first[name]);
  // One choice can change the others, as a gun does its modes. The order stays, so that nothing jumps.
  const place = (name: string, value: unknown) => (offered[name]?.findIndex((it) => it.value === value) ?? -1) >>> 0;
  const current = Object.entries(fetched.value?.choices ?? {}).map(
    ([name, choices]) => [name, choices.toSorted((a, b) => place(name, a.value) - place(name, b.value))] as const,
  );
  const pickers: Pickers = { ...offered, ...Object.fromEntries(current), ...(isUntouched && offered) };

  // A choice that another has just ruled out, as a gun does a mode, gives way to the first that is left.
  // Someone who is ruled out gives way to nobody. It happens before the paint, or a choice could be sent unseen.
  const before = useRef(offered);
  useLayoutEffect(() => {
    const now = fetched.value?.choices;
    if (!now) return;
    const has = (choices: Choice[] | undefined, value: Typed) => choices?.some((it) => String(it.value) === value);
    const earlier = before.current;
    before.current = now;
    const mended = ([name, value]: [string, Typed]): [string, Typed] => {
      const [first] = now[name] ?? [];
      const isRuledOut = name in now && has(earlier[name], value) && !has(now[name], value);
      return [name, isRuledOut ? (first && !game.isCharacter(first.value) ? String(first.value) : undefined) : value];
    };
    setTyped((all) => Object.fromEntries(Object.entries(all).map(mended)));
  }, [fetched.value, game]);

  const fields = item.fields.filter((it) => it.required || !!it.names_something || !FOR_PROGRAMS.includes(it.name));
  const differs = (field: Field) =>
    field.name in start && JSON.stringify(start[field.name]) !== JSON.stringify(field.default ?? null);
  const isAsked = (field: Field) => asked?.includes(field.name) ?? (field.required || differs(field));
  const rest = fields.filter((it) => !isAsked(it) && !(asked && it.required));
  const changed = rest.filter((it) => typed[it.name] && typed[it.name] !== first[it.name]).map((it) => it.label);
  const command = () => ({ type: item.type, ...readAll(item.fields, typed) });

  const draw = (some: Field[]) => <Fields fields={some} typed={typed} set={setTyped} pickers={pickers} chips />;

  function foreseen() {
    try {
      return foresee?.(command());
    } catch {
      return null; // It is not filled in yet, which pressing the button will say.
    }
  }

  return (
    <Form submit={submit} act={(data) => act(command(), data)} beside={beside} loading={!fetched.fresh}>
      {isSheet ? <Paper fields={fields.filter(isAsked)} draw={draw} /> : draw(fields.filter(isAsked))}
      {more}
      {rest.length > 0 && (
        <Fold title={changed.length ? `More options (set: ${changed.join(", ")})` : "More options"}>
          <Fields fields={rest} typed={typed} set={setTyped} pickers={pickers} />
        </Fold>
      )}
      {foreseen()}
    </Form>
  );
}
