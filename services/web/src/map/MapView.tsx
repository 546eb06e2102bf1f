// A grid with tokens and zones. It sends nothing: whoever draws it says what a press or a drag does.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "shadowlog-client";
import { frameOf, lines, metres, said } from "./geometry";
import type { Place } from "./scale";

type Card = Schemas["Card"];
type Placed = Card & { id: string; at: Place };

interface Props {
  cards: Card[];
  zones?: Schemas["Zone"][];
  current?: string | null;
  marked?: string;
  /** The cards as they were. Whoever stood elsewhere has a trail. */
  earlier?: Card[];
  isHidden?: (character: string) => boolean;
  mayMove?: (character: string) => boolean;
  onMove?: (character: string, at: Place) => Promise<unknown>;
  onPress?: (character: string) => void;
}

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const TOKEN_PX = 14;
const SLIP_PX = 6;
const COLOURS = 4;

export const placed = (cards: Card[]) => cards.filter((it): it is Placed => !!it.character && !!it.at);

function described({ title, side, health, conditions = [], at }: Placed) {
  // It starts with the words that are drawn, for those who speak to their computer.
  const parts = [title, ...conditions.map((it) => it.label), side, health && `${health.value}/${health.max}`];
  return `${parts.filter(Boolean).join(", ")}, at ${said(at)}`;
}

export function MapView(props: Props) {
  const { cards, zones = [], current, marked, earlier = [], isHidden, mayMove, onMove, onPress } = props;
  const svg = useRef<SVGSVGElement>(null);
  const grab = useRef<{ x: number; y: number; dragged: boolean }>(undefined);
  const [size, setSize] = useState({ width: 800, height: 300 });
  const [zoom, setZoom] = useState(1);
  const [ghost, setGhost] = useState<{ id: string; at: Place }>();
  useEffect(() => {
    const watcher = new ResizeObserver(([it]) => it?.contentRect.width && setSize(it.contentRect));
    if (svg.current) watcher.observe(svg.current);
    return () => watcher.disconnect();
  }, []);

  const tokens = placed(cards);
  const origins = placed(earlier);
  const frame = frameOf([...tokens.map((it) => it.at), ...origins.map((it) => it.at)], size.width / size.height, zoom);
  const pixel = frame.width / size.width;
  const sides = [...new Set(tokens.map((it) => it.side).filter(Boolean))].sort();

  function drop() {
    if (ghost) void onMove?.(ghost.id, ghost.at).finally(() => setGhost(undefined));
  }

  function drag(event: PointerEvent, { id }: Placed) {
    const [start, box] = [grab.current, svg.current?.getBoundingClientRect()];
    if (!start || !box || !mayMove?.(id)) return;
    start.dragged ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP_PX;
    const snapped = (edge: number, px: number) => Math.round(edge + px * pixel) * 100;
    const at = { x_cm: snapped(frame.x, event.clientX - box.left), y_cm: snapped(frame.y, event.clientY - box.top) };
    if (start.dragged) setGhost({ id, at });
  }

  function type(event: KeyboardEvent, { id, at }: Placed) {
    const [step, moving] = [ARROWS[event.key], ghost?.id === id];
    const { x_cm, y_cm } = ghost && moving ? ghost.at : at;
    if (step && mayMove?.(id)) setGhost({ id, at: { x_cm: x_cm + step[0] * 100, y_cm: y_cm + step[1] * 100 } });
    else if (event.key === "Enter" && moving) drop();
    else if (event.key === "Enter" || event.key === " ") onPress?.(id);
    else if (event.key === "Escape" && moving) setGhost(undefined);
    else return;
    event.preventDefault();
  }

  const line = (a: Place, b: Place) => ({
    x1: metres(a.x_cm),
    y1: metres(a.y_cm),
    x2: metres(b.x_cm),
    y2: metres(b.y_cm),
  });
  const at = ({ x_cm, y_cm }: Place) => `translate(${metres(x_cm)} ${metres(y_cm)}) scale(${pixel})`;

  function token(it: Placed) {
    const isDown = it.conditions?.some(({ id }) => id === "dead" || id === "unconscious");
    const unseen = isHidden?.(it.id) && "unseen";
    const kinds = [it.id === current && "current", it.id === marked && "marked", isDown && "down", unseen].filter(
      Boolean,
    );
    const [first, ...others] = it.conditions ?? []; // More would run into the next token.
    return (
      <g
        key={it.id}
        class={`token side-${it.side ? sides.indexOf(it.side) % COLOURS : "none"} ${kinds.join(" ")}`}
        transform={at(it.at)}
        role={onPress ? "button" : "img"}
        tabindex={onPress ? 0 : undefined}
        aria-label={described(it) + (unseen ? ", hidden" : "")}
        onPointerDown={(event) => {
          grab.current = { x: event.clientX, y: event.clientY, dragged: false };
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => drag(event, it)}
        onPointerUp={() => {
          if (grab.current?.dragged) drop();
          else if (grab.current) onPress?.(it.id);
          grab.current = undefined;
        }}
        onPointerCancel={() => setGhost((grab.current = undefined))}
        onKeyDown={(event) => type(event, it)}
      >
        <circle r={TOKEN_PX} />
        {it.health && (
          <rect x={-TOKEN_PX} y={-TOKEN_PX - 7} height={4} width={2 * TOKEN_PX * share(it.health)} class="health" />
        )}
        <text y={TOKEN_PX + 13}>{it.title} </text>
        <text y={TOKEN_PX + 25} class="conditions">
          {first?.label}
          {others.length > 0 && "…"}
        </text>
      </g>
    );
  }

  const mover = tokens.find((it) => it.id === ghost?.id);
  return (
    <div class="map-view">
      <svg
        ref={svg}
        viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
        role="group"
        aria-label="The map"
        // A finger that starts on a token drags it, and anywhere else scrolls the page.
        onTouchMove={(event) => grab.current && event.preventDefault()}
      >
        {lines(frame.x, frame.width, frame.step).map((x) => (
          <line class="grid" x1={x} x2={x} y1={frame.y} y2={frame.y + frame.height} />
        ))}
        {lines(frame.y, frame.height, frame.step).map((y) => (
          <line class="grid" y1={y} y2={y} x1={frame.x} x2={frame.x + frame.width} />
        ))}
        {zones.map((it) => (
          <g class="zone" role="img" aria-label={it.label}>
            {it.to ? (
              <line {...line(it.at, it.to)} stroke-width={metres(it.size_cm)} />
            ) : (
              <circle cx={metres(it.at.x_cm)} cy={metres(it.at.y_cm)} r={metres(it.size_cm)} />
            )}
          </g>
        ))}
        {tokens.map((it) => {
          const was = origins.find(({ id }) => id === it.id)?.at;
          return was && said(was) !== said(it.at) && <line class="trail" {...line(was, it.at)} />;
        })}
        {ghost && mover && <line class="trail" {...line(mover.at, ghost.at)} />}
        {tokens.map(token)}
        {ghost && <circle class="ghost" transform={at(ghost.at)} r={TOKEN_PX} />}
      </svg>
      <div class="row note">
        <span>A square is {frame.step} m.</span>
        <button type="button" class="quiet" onClick={() => setZoom(zoom === 1 ? 3 : 1)}>
          {zoom === 1 ? "Wider" : "Closer"}
        </button>
        <span role="status">{ghost && `To ${said(ghost.at)}`}</span>
      </div>
    </div>
  );
}

const share = ({ value, max }: Schemas["HealthBar"]) => Math.max(0, Math.min(1, value / (max || 1)));
