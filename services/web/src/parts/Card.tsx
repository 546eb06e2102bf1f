// Draws the cards that a rule set lays out. It knows shapes, and no game.
import type { ComponentChildren } from "preact";
import type { Schemas } from "shadowlog-client";
import { Button } from "./controls";

type Gauge = Schemas["Gauge"];
const MOST_DRAWN = 60;

const upTo = (number: number) => Array.from({ length: Math.max(0, Math.min(number, MOST_DRAWN)) }, (_, i) => i);
const reading = ({ value = 0, limit }: Gauge) => (limit == null ? `${value}` : `${value}/${limit}`);
const Mark = ({ on }: { on: boolean }) => <i class={on ? "on" : undefined} />;

export const Meter = ({ value, of, kind = "" }: { value: number; of: number; kind?: string }) => (
  <span class={`meter ${kind}`} aria-hidden="true">
    <i style={{ width: `${Math.max(0, Math.min(100, (100 * value) / (of || value || 1)))}%` }} />
  </span>
);

function Picture({ shape, value = 0, limit, row, steps = [] }: Gauge) {
  if (shape === "meter") return <Meter value={value} of={limit ?? 0} />;
  const marks = upTo(shape === "ladder" ? steps.length : Math.max(value, limit ?? 0)).map((i) => (
    <Mark on={shape === "ladder" ? i <= value : i < value} />
  ));
  const size = row ?? 1;
  const rows = () =>
    upTo(Math.ceil(marks.length / size)).map((i) => <span>{marks.slice(i * size, (i + 1) * size)}</span>);
  return (
    <span class={shape} aria-hidden="true">
      {shape === "boxes" ? rows() : marks}
    </span>
  );
}

interface GaugeProps {
  gauge: Gauge;
  onPick?: () => unknown;
  onWhy?: () => unknown;
  hasMoved?: boolean;
}

function GaugeView({ gauge, onPick, onWhy, hasMoved }: GaugeProps) {
  const moved = hasMoved ? " moved" : "";
  const figure = (told?: string) =>
    onWhy ? (
      <Button kind="why" title={`Why? ${gauge.label}`} act={onWhy}>
        {told}
      </Button>
    ) : (
      told
    );
  const label = onPick ? (
    <Button kind="label pick" act={onPick}>
      {gauge.label}
    </Button>
  ) : (
    <span class="label">{gauge.label}</span>
  );
  const note = gauge.text && <span class="note">{gauge.text}</span>;
  switch (gauge.shape) {
    case "figure":
      return (
        <div class={`figure${moved}`}>
          <b>{figure(reading(gauge))}</b>
          {label}
          {note}
        </div>
      );
    case "line":
      return (
        <div class={`line${moved}`}>
          {label}
          {note}
        </div>
      );
    case "location":
      return (
        <div class={(gauge.text ? "location hurt" : "location") + moved} data-part={gauge.label.toLowerCase()}>
          {label}
          <b>{figure(`SP ${gauge.value ?? 0}`)}</b>
          {note}
        </div>
      );
    default: {
      const told = gauge.shape === "ladder" ? gauge.steps?.[gauge.value ?? 0] : reading(gauge);
      return (
        <div class={`gauge${moved}`}>
          {label}
          <Picture {...gauge} />
          <span class="reading">{figure(told)}</span>
          {note}
        </div>
      );
    }
  }
}

interface CardProps {
  card: Schemas["Card"];
  /** Gives what pressing a gauge's label does, if it does anything. */
  picker?: (label: string) => (() => unknown) | undefined;
  why?: (gauge: Gauge) => unknown;
  /** The same card a step earlier. What differs is marked. */
  before?: Schemas["Card"];
  children?: ComponentChildren;
}

export function Card({ card, picker, why, before, children }: CardProps) {
  const was = before && new Set(before.sections?.flatMap((it) => it.gauges).map((it) => JSON.stringify(it)));
  const drawn = (gauges: Gauge[]) =>
    gauges.map((it) => (
      <GaugeView
        key={it.id}
        gauge={it}
        onPick={it.shape === "location" ? undefined : picker?.(it.label)}
        onWhy={why && (() => why(it))}
        hasMoved={was && !was.has(JSON.stringify(it))}
      />
    ));
  const group = (kind: string, gauges: Gauge[]) => gauges.length > 0 && <div class={kind}>{drawn(gauges)}</div>;
  return (
    <article class={card.character ? "card" : "card scene"} aria-label={card.title}>
      <header>
        <h2>{card.title}</h2>
        <span class="muted">{card.subtitle}</span>
        {card.conditions
          ?.filter((it) => !card.subtitle?.includes(it.label))
          .map((it) => (
            <span class="badge amended">{it.label}</span>
          ))}
      </header>
      {children && <div class="row">{children}</div>}
      {card.sections
        ?.filter((it) => it.gauges.length)
        .map(({ title, gauges }) => (
          <section>
            <h3>{title}</h3>
            {group(
              "figures",
              gauges.filter((it) => it.shape === "figure"),
            )}
            {group(
              "body",
              gauges.filter((it) => it.shape === "location"),
            )}
            {drawn(gauges.filter((it) => it.shape !== "figure" && it.shape !== "location"))}
          </section>
        ))}
    </article>
  );
}
