// Where the console is, kept in the address's fragment, which no request carries.

export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const linkTo = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

export function go(place) {
  location.hash = linkTo(place);
}

export const home = location.href.split(/[#?]/)[0];

/** A link's key moves to this tab's storage, so that a shared screen or a copied address does not give it away. */
export function takeKey() {
  const { key, ...rest } = here();
  if (key) {
    sessionStorage.setItem("key", key);
    history.replaceState(null, "", linkTo(rest));
  }
  return sessionStorage.getItem("key");
}

export function signOut() {
  sessionStorage.removeItem("key");
  location.replace(home);
}
