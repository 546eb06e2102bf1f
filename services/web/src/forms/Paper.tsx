// A sheet's fields in the boxes of the game's paper sheet.
import type { ComponentChildren } from "preact";
import { useGame } from "../game";
import type { Field } from "./typed";

interface Props {
  fields: Field[];
  draw: (fields: Field[]) => ComponentChildren;
}

/** A command that makes a sheet has its fields under the sheet's names. Its other lists get a box each. */
export function Paper({ fields, draw }: Props) {
  const sheet = useGame().catalogue.sheet_fields;
  const boxOf = (field: Field) => sheet.find((it) => it.name === field.name)?.section;
  const boxes = [...new Set(sheet.map((it) => it.section))].filter((box) => fields.some((it) => boxOf(it) === box));
  return (
    <>
      {draw(fields.filter((it) => !boxOf(it) && it.kind !== "map"))}
      <div class="paper">
        {boxes.map((box) => (
          <section key={box} aria-label={box ?? undefined}>
            <h3>{box}</h3>
            {draw(fields.filter((it) => boxOf(it) === box))}
          </section>
        ))}
        {fields
          .filter((it) => !boxOf(it) && it.kind === "map")
          .map((it) => (
            <section key={it.name} aria-label={it.label}>
              <h3>{it.label}</h3>
              {draw([it])}
            </section>
          ))}
      </div>
    </>
  );
}
