// Inputs for the fields that the catalogue describes.
import { useId, useState } from "preact/hooks";
import { Fold } from "../parts/controls";
import {
  asGroup,
  asList,
  asText,
  isGroup,
  isNamedInside,
  rowOf,
  single,
  type Choice,
  type Field,
  type Group,
  type Typed,
} from "./typed";

const MOST_CHIPS = 8;
const MOST_AT_ONCE = 8;
const YES_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

/** Choices by path, as the service gives them. */
export type Pickers = Record<string, Choice[] | undefined>;

interface Props<T> {
  typed: T;
  set: (typed: T) => void;
  pickers: Pickers;
  path: string;
}
type FieldProps = Props<Typed> & { field: Field; chips?: boolean };

export function Fields({
  fields,
  typed,
  set,
  pickers,
  path = "",
  chips,
}: Omit<Props<Group>, "path"> & { fields: Field[]; path?: string; chips?: boolean }) {
  return (
    <div class="fields">
      {fields.map((field) => (
        <Input
          key={field.name}
          field={field}
          typed={typed[field.name]}
          set={(value) => set({ ...typed, [field.name]: value })}
          pickers={pickers}
          path={path + field.name}
          chips={chips}
        />
      ))}
    </div>
  );
}

const choicesOf = ({ field, pickers, path }: FieldProps) => pickers[path] ?? field.values ?? [];

function Input(props: FieldProps) {
  const { field, chips } = props;
  const choices = choicesOf(props);
  if (field.kind === "map" && !field.many) return <MapInput {...props} />;
  if (choices.length && !field.is_open && field.kind !== "any") {
    if (field.many ? field.kind !== "number" : chips && choices.length <= MOST_CHIPS) return <Chips {...props} />;
  }
  if (field.many) return <ListInput {...props} />;
  return isGroup(field) ? <GroupInput {...props} /> : <Scalar {...props} />;
}

const Legend = ({ field }: { field: Field }) => (
  <>
    <legend>{field.label}</legend>
    {field.description && <p class="note">{field.description}</p>}
  </>
);

function Chips(props: FieldProps) {
  const { field, typed, set } = props;
  const name = useId();
  const picked = field.many ? asList(typed) : [typed];
  const toggle = (value: string) => (picked.includes(value) ? picked.filter((it) => it !== value) : [...picked, value]);
  return (
    <fieldset class="chips">
      <legend>{field.label}</legend>
      {choicesOf(props).map(({ value, label }) => (
        <label key={value}>
          <input
            type={field.many ? "checkbox" : "radio"}
            name={name}
            value={value}
            checked={picked.includes(String(value))}
            onChange={() => set(field.many ? toggle(String(value)) : String(value))}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function Scalar(props: FieldProps) {
  const { field, set } = props;
  const id = useId();
  const text = asText(props.typed);
  const choices = field.kind === "flag" ? YES_NO : choicesOf(props);
  const labelOf = (value: unknown) => choices.find((it) => String(it.value) === String(value))?.label;
  const usual =
    labelOf(field.default) ?? (["number", "string"].includes(typeof field.default) ? String(field.default) : "");
  const common = { id, "aria-describedby": field.description ? `${id}-about` : undefined };

  function control() {
    if (field.kind === "flag" && typeof field.default === "boolean") {
      const checked = text ? text === "true" : field.default;
      return (
        <input
          {...common}
          type="checkbox"
          checked={checked}
          onChange={() => set(checked === field.default ? String(!checked) : undefined)}
        />
      );
    }
    if (!field.is_open && field.kind !== "any" && (choices.length || field.names_something)) {
      return (
        <select {...common} value={text} onChange={(it) => set(it.currentTarget.value)}>
          <option value="">{usual ? `${usual} (usual)` : choices.length ? "—" : "Nothing to choose"}</option>
          {text && !labelOf(text) && <option value={text}>{text}</option>}
          {choices.map((it) => (
            <option value={it.value}>{it.label}</option>
          ))}
        </select>
      );
    }
    const take = (shown: string) => set(String(choices.find((it) => it.label === shown)?.value ?? shown));
    const range =
      field.kind === "number" && field.least != null && field.most != null && field.most < 1000
        ? `${field.least} to ${field.most}`
        : "";
    return (
      <>
        <input
          {...common}
          value={labelOf(text) ?? text}
          placeholder={usual || range}
          list={choices.length ? `${id}-list` : undefined}
          autocomplete="off"
          onInput={(it) => take(it.currentTarget.value)}
        />
        {choices.length > 0 && (
          <datalist id={`${id}-list`}>
            {choices.map((it) => (
              <option value={it.label} />
            ))}
          </datalist>
        )}
      </>
    );
  }

  const kind =
    field.kind === "flag" && typeof field.default === "boolean"
      ? "flag"
      : field.kind === "text" && !choices.length
        ? "wide"
        : "";
  return (
    <div class={`field ${kind}`}>
      <label for={id} class={field.required ? "required" : undefined}>
        {field.label}
        {field.unit && field.unit.toLowerCase() !== field.label.toLowerCase() && ` (${field.unit})`}
      </label>
      {control()}
      {field.description && (
        <span class="note" id={`${id}-about`}>
          {field.description}
        </span>
      )}
    </div>
  );
}

function GroupInput({ field, typed, set, pickers, path }: FieldProps) {
  const group = asGroup(typed);
  const kinds = field.variants?.map((it) => ({ value: it.name, label: it.label }));
  const which: Field[] = kinds
    ? [{ name: "variant", label: "Kind", description: "", kind: "word", required: field.required, values: kinds }]
    : [];
  const all = (field.variants?.find((it) => it.name === group.variant) ?? field).fields ?? [];
  const own = all.filter((it) => it.name !== "id" || it.required || it.names_something);
  const isFolded = (it: Field) => own.length > MOST_AT_ONCE && !it.required && ["map", "group"].includes(it.kind);
  const draw = (some: Field[]) => <Fields fields={some} typed={group} set={set} pickers={pickers} path={`${path}/`} />;
  return (
    <fieldset>
      <Legend field={field} />
      {draw([...which, ...own.filter((it) => !isFolded(it))])}
      {own.some(isFolded) && <Fold title="More details">{draw(own.filter(isFolded))}</Fold>}
    </fieldset>
  );
}

function Rows({
  field,
  rows,
  set,
  draw,
}: {
  field: Field;
  rows: Typed[];
  set: (rows: Typed[]) => void;
  draw: (row: Typed, set: (row: Typed) => void) => preact.ComponentChildren;
}) {
  const [had, setHad] = useState(rows.length);
  function remove(i: number) {
    set(rows.toSpliced(i, 1));
    if (i < had) setHad(had - 1);
  }
  return (
    <div class="items">
      {rows.map((row, i) => {
        const content = draw(row, (changed) => set(rows.with(i, changed)));
        // What was there already takes one line until it is opened, as on paper.
        const name =
          i < had && [row, ...Object.values(asGroup(row))].map((it) => asText(asGroup(it).name)).find(Boolean);
        return (
          content && (
            <div class="item">
              {name ? <Fold title={name}>{content}</Fold> : content}
              <button type="button" class="quiet" onClick={() => remove(i)}>
                Remove
              </button>
            </div>
          )
        );
      })}
      <button type="button" class="quiet" onClick={() => set([...rows, undefined])}>
        Add to {field.label.toLowerCase()}
      </button>
    </div>
  );
}

function ListInput(props: FieldProps) {
  const { field, typed, set } = props;
  const item = { ...single(field), description: "" };
  return (
    <fieldset>
      <Legend field={field} />
      <Rows
        field={field}
        rows={asList(typed)}
        set={set}
        draw={(row, setRow) => <Input {...props} field={item} typed={row} set={setRow} />}
      />
    </fieldset>
  );
}

/** Where the game lists the keys, as it does its skills, each has an input of its own. */
function MapInput({ field, typed, set, pickers, path }: FieldProps) {
  const [key, item] = rowOf(field);
  const rows = asList(typed);
  const keys = pickers[path] ?? key.values ?? [];
  const listed = item.kind === "number" ? keys : [];
  const isListed = (row: Typed) => !asGroup(row).added && listed.some((it) => it.value === asGroup(row).key);
  const grid = listed.map((it) => ({ ...item, name: String(it.value), label: it.label, required: false, least: null }));
  const inGrid = Object.fromEntries(rows.filter(isListed).map((row) => [asText(asGroup(row).key), asGroup(row).item]));
  const setGrid = (group: Group) =>
    set([
      ...Object.entries(group)
        .filter(([, value]) => value)
        .map(([key, item]) => ({ key, item })),
      ...rows.filter((row) => !isListed(row)),
    ]);
  const ofItems = Object.entries(pickers).map(
    ([name, choices]) => [name.replace(`${path}/`, `${path}/item/`), choices] as const,
  );
  const rowPickers = { ...Object.fromEntries(ofItems), [`${path}/key`]: keys };
  const draw = (row: Typed, setRow: (row: Typed) => void) =>
    !isListed(row) && (
      <Fields
        fields={isNamedInside(field) ? [item] : [key, item]}
        typed={asGroup(row)}
        set={(it) => setRow({ ...it, added: "yes" })}
        pickers={rowPickers}
        path={`${path}/`}
      />
    );
  return (
    <fieldset>
      <Legend field={field} />
      {grid.length > 0 && (
        <div class="listed">
          <Fields fields={grid} typed={inGrid} set={setGrid} pickers={{}} />
        </div>
      )}
      {(!grid.length || key.is_open) && <Rows field={field} rows={rows} set={set} draw={draw} />}
    </fieldset>
  );
}
