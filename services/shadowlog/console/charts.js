import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [320, 130, 26, 18, 8];
const COLOURS = 8;

const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, String(text));

/** One chart a card, with a step line for each gauge that moved, and a mark at the moment shown. */
export function drawTrends({ trends, seq: head }, at) {
  if (!trends.length) return h("p.muted", "No pool, wound or meter has moved yet.");
  const byCard = new Map();
  for (const trend of trends) {
    const key = trend.character ?? ` ${trend.card}`;
    byCard.set(key, [...(byCard.get(key) ?? []), trend]);
  }
  return [...byCard.values()].map((lines) => {
    const values = lines.flatMap((line) => line.points.map(([, value]) => value));
    const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
    const x = (seq) => LEFT + ((seq - 1) / Math.max(1, head - 1)) * (WIDTH - LEFT - 4);
    const y = (value) => HEIGHT - BOTTOM - ((value - least) / (most - least)) * (HEIGHT - BOTTOM - TOP);
    const steps = ([[seq, value], ...rest]) => `M${x(seq)} ${y(value)}${rest.map(([s, v]) => `H${x(s)}V${y(v)}`).join("")}H${x(head)}`;
    const name = (line) => (lines.some((other) => other !== line && other.label === line.label) ? `${line.section}: ${line.label}` : line.label);
    return h(
      "figure.chart",
      h("figcaption", lines[0].card),
      svg(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${lines[0].card}: ${lines.map(name).join(", ")}, by entry` },
        svg("path.axis", { d: `M${LEFT} ${TOP}V${y(least)}H${x(head)}` }),
        svg("path.cursor", { d: `M${x(at)} 0V${y(least)}` }),
        lines.map((line, i) => svg(`path.series.c${i % COLOURS}`, { d: steps(line.points) })),
        label(LEFT - 5, y(most) + 4, "end", most),
        label(LEFT - 5, y(least) + 3, "end", least),
        label(LEFT, HEIGHT - 3, "start", "entry 1"),
        label(x(head), HEIGHT - 3, "end", head),
      ),
      h("p.legend", lines.map((line, i) => h(`span.c${i % COLOURS}`, name(line)))),
    );
  });
}

export const thrown = ({ counts }) => counts.reduce((sum, count) => sum + count, 0);

/** How often each face came up, with a line where fair dice would average. */
export function drawHistogram({ name, source, sides, counts }) {
  const total = thrown({ counts });
  const most = Math.max(...counts);
  const step = WIDTH / sides;
  const y = (count) => HEIGHT - BOTTOM - (count / most) * (HEIGHT - BOTTOM - 16);
  const column = (count, i) => [
    svg("rect.column", { x: step * (i + 0.12), width: step * 0.76, y: y(count), height: y(0) - y(count), rx: 2 }),
    sides <= 20 && [label(step * (i + 0.5), HEIGHT - 3, "middle", i + 1), count > 0 && label(step * (i + 0.5), y(count) - 4, "middle", count)],
  ];
  return h(
    `figure.chart.${source}`,
    h("figcaption", name, h("span.muted", `${total} d${sides} thrown ${source === "table" ? "by hand" : "by the service"}`)),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Times that each face came up: ${counts.join(", ")}` },
      counts.map(column),
      svg("path.cursor", { d: `M0 ${y(total / sides)}H${WIDTH}` }),
    ),
  );
}
