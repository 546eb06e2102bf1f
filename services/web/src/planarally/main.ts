// What PlanarAlly loads. It calls `initGame` whenever a room with this mod is opened.
import { effect, signal, untracked } from "@preact/signals";
import type { Api } from "./api";
import { Bindings } from "./bindings";
import { Board } from "./board";
import { Kept } from "./kept";
import { drawPanel } from "./Panel";
import { Seat } from "./seat";
import { Watch } from "./watch";

const ID = "shadowlog";
const LOOK_MS = 100;

let bindings: Bindings | undefined;

/** No hook says that the room was left. A newer copy of the mod takes over by removing this one's element. */
function untilClosed(host: HTMLElement): AbortSignal {
  const [closing, room] = [new AbortController(), location.pathname];
  const timer = setInterval(() => {
    if (host.isConnected && location.pathname === room) return;
    clearInterval(timer);
    closing.abort();
    host.remove();
  }, LOOK_MS);
  return closing.signal;
}

async function open(api: Api) {
  document.getElementById(ID)?.remove();
  const host = document.body.appendChild(Object.assign(document.createElement("div"), { id: ID }));
  const closed = untilClosed(host);
  // The room's name and its players come after this call.
  while (!api.systemsState.game.raw.boardInitialized || !api.systems.players.getCurrentPlayer()) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    if (closed.aborted) return;
  }
  const kept = new Kept(api);
  const bound = (bindings = await Bindings.load(api, kept));
  if (closed.aborted) return;
  const [seat, watch] = [new Seat(kept, closed), signal<Watch | undefined>(undefined)];
  const stop = effect(() => {
    const game = seat.now.value?.game;
    const watching =
      game && !game.gone.value ? untracked(() => new Watch(new Board(api, game, bound), kept)) : undefined;
    watch.value = watching;
    return watching?.stop;
  });
  closed.addEventListener("abort", stop);
  drawPanel(host, { seat, watch }, closed);
}

/** Neither is awaited, since PlanarAlly calls its mods one after another. */
export const events = {
  initGame: (api: Api) => void open(api),
  loadLocation: () => void bindings?.catchUp(),
};
