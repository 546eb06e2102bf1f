// Between a scene's pixels and a run's centimetres. A place is a token's centre, from the picture's top left corner.
import { samePlace, Scale as GridScale, type Place, type Point as Corner } from "../../../src/map/scale";

export type { Corner, Place };

export const gridScaleOf = ({ grid }: Scene) => GridScale.of(grid.size, grid.distance, grid.units);

/** While a token glides, its own x and y are on the way. */
export const cornerOf = ({ _source: { x, y } }: TokenDocument): Corner => ({ x, y });
export const isSame = (a: Corner, b: Corner) => a.x === b.x && a.y === b.y;

export class Scale {
  constructor(
    readonly scene: Scene,
    private readonly grid: GridScale,
  ) {}

  placeOf(token: TokenDocument, { x, y } = cornerOf(token)): Place {
    const offset = this.offsetOf(token);
    return this.grid.placeOf({ x: x + offset.x, y: y + offset.y });
  }

  cornerAt(token: TokenDocument, at: Place): Corner {
    const [centre, offset] = [this.grid.pointOf(at), this.offsetOf(token)];
    return { x: Math.round(centre.x - offset.x), y: Math.round(centre.y - offset.y) };
  }

  /** Either a pixel or a centimetre may be the coarser. */
  isAt(token: TokenDocument, at: Place, corner = cornerOf(token)): boolean {
    return samePlace(at, this.placeOf(token, corner)) || isSame(corner, this.cornerAt(token, at));
  }

  /** It changes whenever the same corner would be another place. */
  stampOf(token: TokenDocument): string {
    const { x, y } = this.offsetOf(token);
    return `${token.uuid} ${this.grid.cmPerPixel} ${x} ${y}`;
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
