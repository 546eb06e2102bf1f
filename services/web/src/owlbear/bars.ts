// Health, conditions and the turn on tokens. They are local items, which Owlbear sends to nobody, and each browser
// draws its own seat's cards.
import OBR, { Math2, buildShape, buildText, type Image, type Item, type Vector2 } from "@owlbear-rodeo/sdk";
import type { Schemas } from "shadowlog-client";

const LOOK = "shadowlog/look";
const [NIGHT, TEAL, AMBER, RED, VIOLET] = ["#0b0e16", "#12806f", "#a3701a", "#b83a3a", "#4b3a8c"];

export interface Wearer {
  token: Image;
  card: Schemas["Card"];
  hasTurn: boolean;
  /** Where the record has a hidden character, when their token is elsewhere. */
  reallyAt?: Vector2;
}

/** Leaves alone the bars that are right, so that nothing flickers. */
export async function drawBars(wearers: Wearer[]) {
  const [dpi, drawn] = await Promise.all([
    OBR.scene.grid.getDpi(),
    OBR.scene.local.getItems((it) => LOOK in it.metadata),
  ]);
  const wanted = wearers.flatMap((it) => itemsOf(it, dpi));
  const missingFrom = (items: Item[]) => {
    const looks = new Set(items.map((it) => it.metadata[LOOK]));
    return (item: Item) => !looks.has(item.metadata[LOOK]);
  };
  const [fresh, stale] = [wanted.filter(missingFrom(drawn)), drawn.filter(missingFrom(wanted))];
  if (fresh.length) await OBR.scene.local.addItems(fresh);
  if (stale.length) await OBR.scene.local.deleteItems(stale.map((it) => it.id));
}

/** Along the token's top edge, level however the token is turned or flipped. Its name is at the bottom. */
function placeOf({ image, grid, scale, rotation, position }: Image, dpi: number) {
  const stretch = Math2.multiply(scale, dpi / grid.dpi);
  const toCentre = Math2.multiply(Math2.subtract({ x: image.width / 2, y: image.height / 2 }, grid.offset), stretch);
  const centre = Math2.add(position, Math2.rotate(toCentre, { x: 0, y: 0 }, rotation));
  const width = Math.max(Math.abs(image.width * stretch.x), dpi / 2);
  const height = dpi / 6;
  const top = centre.y - Math.abs(image.height * stretch.y) / 2;
  return { corner: { x: centre.x - width / 2, y: top - height / 2 }, width, height };
}

const strip = (width: number, height: number, colour: string) =>
  buildShape().width(width).height(height).fillColor(colour).strokeWidth(0);

const caption = (width: number, height: number, words: string) =>
  buildText()
    .textType("PLAIN")
    .plainText(words)
    .width(width)
    .height(height)
    .padding(0)
    .lineHeight(1)
    .fontSize(Math.min(height * 0.8, (width * 1.8) / words.length))
    .textAlign("CENTER")
    .textAlignVertical("MIDDLE");

function itemsOf({ token, card, hasTurn, reallyAt }: Wearer, dpi: number): Item[] {
  const { corner, width, height } = placeOf(token, dpi);
  const row = (name: string, position: Vector2, look: unknown[], parts: { build(): Item }[]): Item[] =>
    parts.map((part, zIndex) => ({
      ...part.build(),
      name,
      position,
      layer: "ATTACHMENT", // Under the fog, like the token.
      zIndex,
      disableAutoZIndex: true,
      attachedTo: token.id,
      disableAttachmentBehavior: ["ROTATION", "SCALE", "COPY", "LOCKED"],
      visible: token.visible,
      locked: true,
      disableHit: true,
      metadata: { [LOOK]: JSON.stringify([name, zIndex, token.id, token.visible, corner, position, width, look]) },
    }));
  const tag = (name: string, position: Vector2, words: string) =>
    row(name, position, [words], [strip(width, height, VIOLET), caption(width, height, words)]);

  // A seat that may not know the numbers gets the card's word for how they look.
  const { health, subtitle, title, conditions = [] } = card;
  const words = health ? `${health.value}/${health.max}` : subtitle || title;
  const share = health && health.max > 0 ? Math.min(health.value / health.max, 1) : 0;
  const track = strip(width, height, NIGHT)
    .strokeColor(hasTurn ? "#ffc857" : NIGHT)
    .strokeWidth(height / 5);
  const fill = strip(width * share, height, share > 1 / 2 ? TEAL : share > 1 / 4 ? AMBER : RED);
  const above = (rows: number) => ({ x: corner.x, y: corner.y - rows * height * 1.15 });
  const centred = reallyAt && Math2.subtract(reallyAt, { x: width / 2, y: height / 2 });
  return [
    ...row("Health", corner, [words, hasTurn], [track, ...(share > 0 ? [fill] : []), caption(width, height, words)]),
    ...conditions.flatMap((it, index) => tag("Condition", above(index + 1), it.label)),
    ...(centred ? tag("Place", centred, `${title} is here`) : []),
  ];
}
