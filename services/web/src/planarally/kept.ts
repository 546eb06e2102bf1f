// What stays in this browser, for one user in one room. Whatever PlanarAlly stores for a room, any player can read.
import type { Api } from "./api";

export class Kept {
  private readonly prefix: string;

  constructor(api: Api) {
    const { roomCreator, roomName } = api.systemsState.game.raw;
    this.prefix = `shadowlog ${JSON.stringify([roomCreator, roomName, api.systems.players.getCurrentPlayer()?.name])} `;
  }

  get = (name: string) => localStorage.getItem(this.prefix + name) ?? undefined;

  set(name: string, value: string | undefined) {
    if (value === undefined) localStorage.removeItem(this.prefix + name);
    else localStorage.setItem(this.prefix + name, value);
  }
}
