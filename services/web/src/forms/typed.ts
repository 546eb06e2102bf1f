// A form holds what was typed, as it was typed. Only `read` makes values of it, and it drops nothing silently.
import type { Schemas } from "shadowlog-client";

export type Field = Schemas["CatalogueField"];
export type Choice = Schemas["Choice"];
export type Values = Record<string, unknown>;
/** A map is a list of groups, each with a `key` and an `item`. A group with variants has a `variant`. */
export type Typed = string | null | undefined | Typed[] | Group;
export interface Group {
  [name: string]: Typed;
}

export const asList = (typed: Typed): Typed[] => (Array.isArray(typed) ? typed : []);
export const asGroup = (typed: Typed): Group =>
  typed && typeof typed === "object" && !Array.isArray(typed) ? typed : {};
export const asText = (typed: Typed): string => (typeof typed === "string" ? typed : "");
export const single = (field: Field): Field => ({ ...field, many: false, required: false, default: undefined });
export const isGroup = (field: Field) => field.kind === "group" && !!(field.fields?.length ?? field.variants?.length);

/** A map of things with names of their own needs no key typed. */
export const isNamedInside = (map: Field) => !!map.fields?.[1]?.fields?.some((it) => it.name === "name" && it.required);

function withKey(row: Typed): Typed {
  const { key, item } = asGroup(row);
  const name = asText(asGroup(item).name).trim().toLowerCase().replace(/\s+/g, "-");
  return {
    item,
    key:
      key ??
      encodeURIComponent(name)
        .replace(/[^\w-]/g, "")
        .slice(0, 60),
  };
}

/** The two sides of a map, as the fields of one row. */
export function rowOf(map: Field): [Field, Field] {
  const [key = map, item = map] = map.fields ?? [];
  return [
    { ...key, name: "key", label: "Name", description: "", required: true },
    { ...item, name: "item", label: item.kind === "number" ? "Value" : "Details", description: "", required: true },
  ];
}

export function typedAll(fields: Field[], values: Values): Group {
  return Object.fromEntries(fields.map((field) => [field.name, typedFrom(field, values[field.name])]));
}

function typedFrom(field: Field, value: unknown): Typed {
  if (value == null) return value;
  if (field.many && Array.isArray(value)) return value.map((item) => typedFrom(single(field), item));
  if (field.kind === "map") return Object.entries(value).map(([key, item]) => typedAll(rowOf(field), { key, item }));
  if (field.decimals && typeof value === "number") return String(value / 10 ** field.decimals);
  if (!isGroup(field)) return typeof value === "string" ? value : JSON.stringify(value);
  const values = value as Values;
  const variant = field.variants?.find((it) =>
    Object.entries(it.default as Values).every(([name, tag]) => values[name] === tag),
  );
  return { ...typedAll((variant ?? field).fields ?? [], values), variant: variant?.name };
}

/** Throws an error that names the field, if something is mistyped or half filled in. */
export function readAll(fields: Field[], typed: Group, within = ""): Values {
  const lists = fields.filter((field) => field.required && field.many).map((field) => [field.name, []] as const);
  const values = { ...Object.fromEntries(lists), ...filled(fields, typed, within) };
  const missing = fields.find((field) => field.required && !(field.name in values));
  if (missing) throw new Error(`${within}${missing.label} is not filled in.`);
  return values;
}

function filled(fields: Field[], typed: Group, within: string): Values {
  const pairs = fields.map((field) => [field.name, read(field, typed[field.name], within)] as const);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

function read(field: Field, typed: Typed, within: string): unknown {
  if (typed === null) return null; // An amended command keeps a "none" that it was sent with.
  const inside = `${within}${field.label}: `;
  const group = (fields: Field[], row: Typed) =>
    Object.keys(filled(fields, asGroup(row), inside)).length ? readAll(fields, asGroup(row), inside) : undefined;
  if (field.many) {
    const items = asList(typed)
      .map((item) => read(single(field), item, within))
      .filter((it) => it !== undefined);
    return items.length || (typed && !field.required) ? items : undefined;
  }
  if (field.kind === "map") {
    const keyed = isNamedInside(field) ? asList(typed).map(withKey) : asList(typed);
    const rows = keyed.flatMap<Values>((row) => group(rowOf(field), row) ?? []);
    const twice = rows.find((row, i) => rows.findIndex((it) => it.key === row.key) < i);
    if (twice) throw new Error(`${inside}${String(twice.key)} is listed twice.`);
    return rows.length || field.required
      ? Object.fromEntries(rows.map((row) => [String(row.key), row.item]))
      : undefined;
  }
  if (!isGroup(field)) return readText(field, asText(typed), within);
  const variant = field.variants?.find((it) => it.name === asGroup(typed).variant);
  if (variant) return { ...(variant.default as Values), ...readAll(variant.fields ?? [], asGroup(typed), inside) };
  const isAllOptional = field.required && field.fields?.every((it) => !it.required);
  return group(field.fields ?? [], typed) ?? (isAllOptional ? {} : undefined);
}

function readText(field: Field, typed: string, within: string): unknown {
  const text = typed.trim();
  if (!text) return undefined;
  const digits = text.replace("−", "-").replace(/,(?=\d{3}(,|\.|$))/g, "");
  if (field.decimals) {
    if (!new RegExp(`^[-+]?\\d+(\\.\\d{1,${field.decimals}})?$`).test(digits))
      throw new Error(`${within}${field.label} must be an amount such as 12.50, not “${text}”.`);
    return Math.round(Number(digits) * 10 ** field.decimals);
  }
  const isNumber = /^[-+]?\d+$/.test(digits);
  if (field.kind === "number" && !isNumber)
    throw new Error(`${within}${field.label} must be a whole number, not “${text}”.`);
  if (field.kind === "number" || (field.kind === "any" && isNumber)) return Number(digits);
  const isJson =
    field.kind === "flag" || field.kind === "group" || (field.kind === "any" && /^([[{]|true$|false$)/.test(text));
  return isJson ? JSON.parse(text) : text;
}
