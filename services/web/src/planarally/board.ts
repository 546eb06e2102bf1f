// The open location's shapes, beside what this seat knows of their characters.
import type { Schemas } from "shadowlog-client";
import type { Game } from "../game";
import { samePlace, Scale, type Place } from "../map/scale";
import type { Api, Shape } from "./api";
import { isHidden, type Bindings } from "./bindings";
import { askPlanarAlly } from "./wire";

const POINTS_PER_CELL = 50;

export interface Piece {
  shape: Shape;
  uuid: string;
  character: string;
  card: Schemas["Card"];
  hidden: boolean;
  /** Left out where the shape must not stand for a place, and then `unread` says why. */
  here?: Place;
  unread?: string;
}

export const hasStrayed = ({ here, card }: Piece) => !!here && !!card.at && !samePlace(here, card.at);

export class Board {
  constructor(
    readonly api: Api,
    readonly game: Game,
    readonly bindings: Bindings,
  ) {}

  shapes(): Shape[] {
    const { systems, systemsState } = this.api;
    return systemsState.floors.raw.floors
      .flatMap((floor) => systems.floors.getLayers(floor))
      .flatMap((layer) => layer.getShapes({ onlyInView: false, includeComposites: false }));
  }

  pieces(): Piece[] {
    const bound = this.shapes().flatMap((shape) => {
      const uuid = this.api.getGlobalId(shape.id);
      const character = uuid && this.bindings.of(uuid);
      const card = character && this.game.now.value.cards.cards.find((it) => it.character === character);
      return card ? [{ shape, uuid, character, card, hidden: isHidden(this.game, character) }] : [];
    });
    const scale = this.scale();
    return bound.map((piece) => {
      if (!scale) return { ...piece, unread: "The grid's unit is not m, cm, km, ft, yd or mi." };
      if (bound.some((it) => it !== piece && it.character === piece.character))
        return { ...piece, unread: `${piece.card.title} has more than one shape here.` };
      if (this.isConcealed(piece.shape) && !piece.hidden)
        return { ...piece, unread: `${piece.card.title} is hidden on the map but not in Shadowlog.` };
      return { ...piece, here: scale.placeOf(piece.shape.center) };
    });
  }

  pieceOf = (character: string) => this.pieces().find((it) => it.character === character);

  mayMove = (piece: Piece) => this.api.systems.access.hasAccessTo(piece.shape.id, "movement");

  /** PlanarAlly tells every player of every move, so a hidden character's shape moves on this screen alone. */
  async putBack({ shape, uuid, card, hidden }: Piece) {
    const scale = this.scale();
    if (!card.at || !scale) return;
    const [from, to] = [shape.center, scale.pointOf(card.at)];
    const { angle, points } = shape.getPositionRepresentation();
    const position = {
      angle,
      points: points.map(([x, y]): [number, number] => [x + to.x - from.x, y + to.y - from.y]),
    };
    shape.setPositionRepresentation(position);
    if (hidden) return;
    await askPlanarAlly(this.api, "Shapes.Position.Update", { shapes: [{ uuid, position }], temporary: false });
  }

  /** The GM's word for where it is, with no rule and no cost. */
  async place({ character, here, card }: Piece) {
    if (here && !samePlace(here, card.at)) await this.game.send({ type: "place", character, at: here });
  }

  async bind(uuid: string, character: string | undefined) {
    const before = this.pieces().find((it) => it.uuid === uuid);
    this.bindings.set(uuid, character, !!character && isHidden(this.game, character));
    if (before?.card.at && !this.pieceOf(before.character))
      await this.game.send({ type: "place", character: before.character, at: null });
    const piece = character && this.pieceOf(character);
    if (piece) await this.place(piece);
  }

  private scale() {
    const { unitSize, unitSizeUnit } = this.api.systemsState.locationSettings.raw;
    return Scale.of(POINTS_PER_CELL, unitSize.value, unitSizeUnit.value);
  }

  private isConcealed = (shape: Shape) =>
    shape.layerName === "dm" || !!this.api.systemsState.properties.readonly.data.get(shape.id)?.isInvisible;
}
