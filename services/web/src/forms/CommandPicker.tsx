import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Item } from "../game";
import { Labelled } from "../parts/controls";
import { unmarked } from "../parts/words";

/** These hold other commands, which no form can show. */
const WRAPPERS = ["batch", "request"];

export function CommandPicker({
  items,
  first,
  children,
}: {
  items: Item[];
  first?: string;
  children: (item: Item) => ComponentChildren;
}) {
  const [type, setType] = useState(first ?? "");
  // A shared command that the game has under the same name does the same, so the list has only the game's.
  const isTwin = (item: Item) => items.find((it) => it.label === item.label) !== item;
  const listed = items.filter((it) => it.type === first || !(WRAPPERS.includes(it.type) || isTwin(it)));
  const item = listed.find((it) => it.type === type);
  return (
    <>
      <Labelled label="Command">
        <select value={type} onChange={(it) => setType(it.currentTarget.value)}>
          <option value="">Choose…</option>
          {[...new Set(listed.map((it) => it.group))].map((group) => (
            <optgroup label={group}>
              {listed
                .filter((it) => it.group === group)
                .map((it) => (
                  <option value={it.type}>{it.label}</option>
                ))}
            </optgroup>
          ))}
        </select>
      </Labelled>
      {item && (
        <div key={item.type} class="stack">
          <p class="muted rule">{unmarked(item.summary)}</p>
          {children(item)}
        </div>
      )}
    </>
  );
}
