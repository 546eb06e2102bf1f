import type { Draft, Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { Meter } from "../parts/Card";
import { Fold } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { percent } from "../parts/words";

const TYPING_PAUSE_MS = 200;

export const Sum = ({ what, terms, total }: { what: string; terms: Schemas["Term"][]; total: number }) => (
  <p class="sum">
    <span>{what}</span>
    {terms.map(({ source, value }, i) => (
      <span class="term">
        <b>{i && value >= 0 ? `+${value}` : value}</b> {source}
      </span>
    ))}
    <b>= {total}</b>
  </p>
);

/** What a command or a line would cost, and its odds, before anything is rolled. */
export function Forecast({ sent }: { sent: Draft | string }) {
  const game = useGame();
  const { value: check, fresh } = useLoaded(
    () => game.run.check(sent, { odds: true }),
    [sent, game.version],
    TYPING_PAUSE_MS,
  );
  return (
    <div class="forecast" aria-busy={!fresh} aria-live="polite">
      {typeof sent === "string" && check?.line && <p class="muted">Read as: {check.line}</p>}
      {check?.problem?.marked && <p class="warning">{check.problem.marked}</p>}
      {check?.problem && <p class="warning">{check.problem.detail}</p>}
      {check?.warnings?.map((it) => (
        <p class="warning">{it}</p>
      ))}
      {check?.changes?.map((it) => (
        <p>{it}</p>
      ))}
      {!!check?.costs.length && (
        <p>
          <b>Cost:</b> {check.costs.map((it) => it.text).join(", ")}
        </p>
      )}
      {check?.odds?.map(({ outcome, ppm }) => (
        <div class="gauge odds">
          <span class="label">{outcome.replaceAll("_", " ")}</span>
          <Meter value={ppm} of={1_000_000} />
          <span class="reading">
            {!!check.margin_ppm && ppm >= 10_000 && ppm <= 990_000 && "about "}
            {percent(ppm)}
          </span>
        </div>
      ))}
      {check?.working.slice(0, 1).map((it) => (
        <p class="sum">{it.text}</p>
      ))}
      {check && check.working.length > 1 && (
        <Fold title="More working">
          {check.working.slice(1).map((it) => (
            <p class="sum">{it.text}</p>
          ))}
        </Fold>
      )}
      {!!check?.working.length && !check.odds && (
        <p class="note">No odds are given where they rest on a secret or on another's choice.</p>
      )}
    </div>
  );
}
