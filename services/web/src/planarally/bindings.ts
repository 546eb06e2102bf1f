// Which shape is whom. The room's data block reaches every player, so a hidden character stays in the GM's browser.
import type { Game } from "../game";
import type { Api, DataBlock } from "./api";
import type { Kept } from "./kept";
import { askPlanarAlly } from "./wire";

type Shared = Record<string, string | undefined>;

const BLOCK = { category: "room", name: "bindings" } as const;

export const isHidden = (game: Game, character: string) => !!game.now.value.scene.characters[character]?.hidden;

export class Bindings {
  private constructor(
    private readonly api: Api,
    private readonly block: DataBlock<Shared>,
    private readonly kept: Kept,
  ) {}

  static async load(api: Api, kept: Kept): Promise<Bindings> {
    const block = await api.getOrLoadDataBlock<Shared>(BLOCK, { defaultData: () => ({}) });
    if (!block) throw new Error("PlanarAlly gave no data block.");
    return new Bindings(api, block, kept);
  }

  /** PlanarAlly tells of a change only those who are in the same location. */
  async catchUp() {
    const saved = await askPlanarAlly<{ data: string }>(this.api, "DataBlock.Load", { ...BLOCK, source: "shadowlog" });
    if (saved) this.block.loadData(saved.data);
  }

  of = (shape: string) => this.kept.get(`binding ${shape}`) ?? this.block.data[shape];

  set(shape: string, character: string | undefined, secret: boolean) {
    this.kept.set(`binding ${shape}`, secret ? character : undefined);
    const shared = secret ? undefined : character;
    if (this.block.data[shape] === shared) return;
    this.block.updateData({ ...this.block.data, [shape]: shared });
    this.block.sync();
  }
}
