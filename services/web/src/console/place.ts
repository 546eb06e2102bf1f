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

/** A link's key moves to this tab's storage, so that a shared screen or a copied address does not give it away. */
export function arrive(): Place {
  const { key, ...rest } = placeIn(location.hash);
  if (key) {
    sessionStorage.setItem("key", key);
    history.replaceState(null, "", linkTo(rest));
  }
  return { ...rest, key: sessionStorage.getItem("key") ?? localStorage.getItem("key") ?? undefined };
}

export const isRemembered = () => !!localStorage.getItem("key") && localStorage.getItem("key") === arrive().key;

export function remember(key: string | undefined) {
  if (key) localStorage.setItem("key", key);
  else localStorage.removeItem("key");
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
