// Where the console is, kept in the address's fragment, which no request carries.
import type { Schemas } from "shadowlog-client";

export type Place = Partial<Record<"key" | "run" | "campaign" | "page" | "as" | "at" | "entry", string>>;

export const home = location.href.split(/[#?]/)[0] ?? "";

export const placeIn = (fragment: string): Place => Object.fromEntries(new URLSearchParams(fragment.replace(/^#/, "")));

export const linkTo = (place: Place) =>
  `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value)).toString()}`;

export function go(place: Place) {
  location.hash = linkTo(place);
}

/** The keys that this device remembers, newest last, each with the runs and the campaign that it has opened. */
function remembered(): Record<string, string[]> {
  const stored = localStorage.getItem("key") ?? "{}";
  // Release 2 stored one bare key.
  return stored.startsWith("{") ? (JSON.parse(stored) as Record<string, string[]>) : { [stored]: [] };
}

const store = (keys: Record<string, string[]>) => localStorage.setItem("key", JSON.stringify(keys));

function keyFor({ run, campaign }: Place): string | undefined {
  const keys = Object.entries(remembered());
  const own = sessionStorage.getItem("key") ?? undefined;
  const fitting = keys.filter(([, games]) => games.some((it) => it === (run ?? campaign))).map(([key]) => key);
  if (own && (fitting.includes(own) || !(own in remembered()))) return own;
  const ofCampaign = keys.findLast(([, games]) => campaign && games.includes(campaign));
  return fitting.at(-1) ?? own ?? (ofCampaign ?? keys.at(-1))?.[0];
}

/** A link's key moves to this tab's storage, so that a shared screen or a copied address does not give it away. */
export function arrive(): Place {
  const { key: given, ...rest } = placeIn(location.hash);
  const key = given ?? keyFor(rest);
  if (key) sessionStorage.setItem("key", key);
  if (given) history.replaceState(null, "", linkTo(rest));
  return { ...rest, key };
}

export function nameTheGame({ run, campaign }: Place) {
  const [keys, key] = [remembered(), sessionStorage.getItem("key") ?? ""];
  const games = keys[key];
  if (games) store({ ...keys, [key]: [...new Set([...games, run, campaign])].filter((it) => it !== undefined) });
  if (run ?? campaign) history.replaceState(null, "", linkTo({ ...placeIn(location.hash), run, campaign }));
}

export const isRemembered = () => (arrive().key ?? "") in remembered();

/** With no key, this tab's is forgotten. */
export function remember(key: string | undefined) {
  const { run, campaign } = placeIn(location.hash);
  const others = Object.entries(remembered()).filter(([it]) => it !== (key ?? sessionStorage.getItem("key")));
  store({ ...Object.fromEntries(others), ...(key && { [key]: [run, campaign].filter((it) => it !== undefined) }) });
}

export function signOut() {
  if (isRemembered()) remember(undefined);
  sessionStorage.removeItem("key");
  location.replace(home);
}

export interface PageProps {
  me: Schemas["Me"];
  place: Place;
}
