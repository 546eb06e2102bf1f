import { button, h } from "./dom.js";
import { signOut } from "./place.js";

export const masthead = (who, ...middle) =>
  h(
    "header.masthead",
    h("a.brand", { href: "#" }, h("img", { src: "console/icon.svg", alt: "" }), "Shadowlog"),
    h("div.middle", middle),
    who && h("div.who", h("span.muted", who), button("Leave", signOut, "quiet")),
  );

/** A key is served only once, so this is the one chance to copy it. */
export function copyable(label, text) {
  const input = h("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  return h("div.field", h("span", label), h("div.row.copyable", input, copy));
}
