// Between a scene's pixels and a run's centimetres. A place is a token's centre, from the picture's top left corner.
import type { Schemas } from "shadowlog-client";

export type Place = Schemas["Place"];
export interface Corner {
  x: number;
  y: number;
}

/** A scene's unit is free text. */
const UNITS: [RegExp, number][] = [
  [/^(m|met(er|re|ro)s?|mètres?|м|метр(а|ов|ы)?)$/, 100],
  [/^(ft|feet|foot|'|фт|фут(а|ов|ы)?)$/, 30.48],
  [/^(yds?|yards?)$/, 91.44],
  [/^(cm|см)$/, 1],
  [/^(km|км)$/, 100_000],
  [/^(mi|miles?)$/, 160_934.4],
];

/** Undefined if the unit is no length that we know, since a guess would range every shot wrongly. */
export function cmPerPixel({ grid }: Scene): number | undefined {
  const unit = grid.units.trim().toLowerCase().replace(/\.$/, "");
  const cm = UNITS.find(([names]) => names.test(unit))?.[1];
  return cm && (cm * grid.distance) / grid.size;
}

/** While a token glides, its own x and y are on the way. */
export const cornerOf = ({ _source: { x, y } }: TokenDocument): Corner => ({ x, y });
export const isSame = (a: Corner, b: Corner) => a.x === b.x && a.y === b.y;

export class Scale {
  constructor(
    readonly scene: Scene,
    private readonly cm: number,
  ) {}

  placeOf(token: TokenDocument, { x, y } = cornerOf(token)): Place {
    const offset = this.offsetOf(token);
    return { x_cm: Math.round((x + offset.x) * this.cm), y_cm: Math.round((y + offset.y) * this.cm) };
  }

  cornerAt(token: TokenDocument, { x_cm, y_cm }: Place): Corner {
    const offset = this.offsetOf(token);
    return { x: Math.round(x_cm / this.cm - offset.x), y: Math.round(y_cm / this.cm - offset.y) };
  }

  /** Either a pixel or a centimetre may be the coarser. */
  isAt(token: TokenDocument, at: Place, corner = cornerOf(token)): boolean {
    const here = this.placeOf(token, corner);
    return (here.x_cm === at.x_cm && here.y_cm === at.y_cm) || isSame(corner, this.cornerAt(token, at));
  }

  /** It changes whenever the same corner would be another place. */
  stampOf(token: TokenDocument): string {
    const { x, y } = this.offsetOf(token);
    return `${token.uuid} ${this.cm} ${x} ${y}`;
  }

  private offsetOf(token: TokenDocument): Corner {
    const { width, height } = token._source;
    const centre = token.getCenterPoint({
      x: 0,
      y: 0,
      elevation: 0,
      width,
      height,
      shape: token.shape as CONST.TOKEN_SHAPES,
    });
    return { x: centre.x - this.scene.dimensions.sceneX, y: centre.y - this.scene.dimensions.sceneY };
  }
}
