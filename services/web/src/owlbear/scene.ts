// One pass over the open scene: what is drawn on tokens, their bindings, and their places.
import OBR, { isImage, type Image } from "@owlbear-rodeo/sdk";
import type { Game } from "../game";
import { samePlace, Scale } from "../map/scale";
import { drawBars, type Wearer } from "./bars";
import { characterOf, settle } from "./bindings";
import type { Drags } from "./drags";
import type { Kept } from "./kept";
import { playDrag } from "./moves";
import { keepPlaces } from "./placing";

let lastComplaint: string | undefined;

export async function updateScene(game: Game | undefined, drags: Drags, kept: Kept) {
  if (!(await OBR.scene.isReady())) return;
  const dragged = drags.mine.splice(0);
  if (!game) return drawBars([]);
  const [tokens, role, read] = await Promise.all([
    OBR.scene.items.getItems(isImage),
    OBR.player.getRole(),
    readScale(),
  ]);
  drags.startFrom(tokens);
  const [scale, complaint] = typeof read === "string" ? [undefined, read] : [read];
  const inSight = tokens.filter((it) => it.visible || role === "GM");
  await drawBars(inSight.flatMap((it) => wearerOf(it, scale, game, kept) ?? []));

  const isOpen = !game.now.value.summary.closed;
  if (scale && isOpen) for (const drag of dragged) await playDrag(drag, tokens, scale, game, kept);
  if (!game.isGm || role !== "GM") return;
  if (complaint && complaint !== lastComplaint) await OBR.notification.show(complaint, "WARNING");
  lastComplaint = complaint;
  await settle(tokens, game, kept);
  // Read again, since `settle` moves bindings and a drag may have been put back.
  if (isOpen) await keepPlaces(await OBR.scene.items.getItems(isImage), scale, drags, game, kept);
}

function wearerOf(token: Image, scale: Scale | undefined, game: Game, kept: Kept): Wearer | undefined {
  const { cards, scene } = game.now.value;
  const character = characterOf(token, kept);
  const card = character && cards.cards.find((it) => it.character === character);
  if (!card) return;
  const isAstray = scale && scene.characters[character]?.hidden && !samePlace(card.at, scale.placeOf(token.position));
  const reallyAt = isAstray && card.at ? scale.pointOf(card.at) : undefined;
  return { token, card, hasTurn: cards.turn?.current === character, reallyAt };
}

/** Or why the scene has none. */
async function readScale(): Promise<Scale | string> {
  const { grid } = OBR.scene;
  const [dpi, type, { raw, parsed }] = await Promise.all([grid.getDpi(), grid.getType(), grid.getScale()]);
  if (type === "ISOMETRIC" || type === "DIMETRIC") return "Shadowlog measures only square and hex grids.";
  const scale = Scale.of(dpi, parsed.multiplier, parsed.unit);
  return scale ?? `Shadowlog cannot read the grid scale "${raw}". Use one like 2m or 5ft.`;
}
