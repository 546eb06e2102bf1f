// As much of what PlanarAlly hands to a mod as this one uses. It publishes no package of types.
import type { Point } from "../map/scale";

export interface Position {
  angle: number;
  points: [number, number][];
}

export interface Shape {
  /** Only this page's number for it. `getGlobalId` gives the lasting one. */
  readonly id: number;
  readonly layerName?: string;
  center: Point;
  getPositionRepresentation(): Position;
  setPositionRepresentation(position: Position): void;
}

export interface Tracker {
  uuid: string;
  name: string;
  value: number;
  maxvalue: number;
  visible: boolean;
  draw: boolean;
  primaryColor: string;
  secondaryColor: string;
}

interface Sync {
  ui: boolean;
  server: boolean;
}

export interface DataBlock<T> {
  data: T;
  updateData(data: T): void;
  loadData(json: string): void;
  sync(): void;
}

interface Layer {
  getShapes(which: { onlyInView: boolean; includeComposites: boolean }): readonly Shape[];
}

export interface Api {
  systems: {
    access: { hasAccessTo(shape: number, access: "movement"): boolean };
    chat: {
      addMessage(id: string, author: string, parts: string[], sync: boolean): void;
      /** Despite its name, it replaces the whole of a message. */
      updateImage(id: string, markdown: string): void;
    };
    floors: { getLayers(floor: object): Layer[] };
    players: { getCurrentPlayer(): { name: string } | undefined };
    trackers: {
      get(shape: number, uuid: string, includeParent: boolean): Tracker | undefined;
      add(shape: number, tracker: Tracker, sync: Sync): void;
      update(shape: number, uuid: string, changes: Partial<Tracker>, sync: Sync): void;
      remove(shape: number, uuid: string, sync: Sync): void;
    };
  };
  systemsState: {
    floors: { raw: { floors: object[] } };
    game: { raw: { roomCreator: string; roomName: string; boardInitialized: boolean } };
    locationSettings: { raw: { unitSize: { value: number }; unitSizeUnit: { value: string } } };
    properties: { readonly: { data: Map<number, { isInvisible: boolean }> } };
    selected: { raw: { selected: Set<number> } };
  };
  getGlobalId(shape: number): string | undefined;
  getOrLoadDataBlock<T>(
    which: { category: "room"; name: string },
    how: { defaultData: () => T },
  ): Promise<DataBlock<T> | undefined>;
}
