// Mods have no call to save a shape's position or to read a data block afresh. So this asks as a second tab would,
// over a short Socket.IO connection that has this user's cookie, and so only this user's rights.
import type { Api } from "./api";

const PATIENCE_MS = 10_000;
const SPACE = "/planarally,";
const [OPENED, PING, PONG, JOIN, EVENT, ANSWER, REFUSED] = ["0", "2", "3", "40", "42", "43", "44"];

export function askPlanarAlly<T>(api: Api, event: string, data: unknown): Promise<T | undefined> {
  const { roomCreator, roomName } = api.systemsState.game.raw;
  // This script is served from static/mods/ID/, under whatever path PlanarAlly has.
  const url = new URL("../../../socket.io/", import.meta.url.replace(/^http/, "ws"));
  url.search = `user=${encodeURIComponent(roomCreator)}&room=${encodeURIComponent(roomName)}&EIO=4&transport=websocket`;
  const socket = new WebSocket(url);
  const timer = setTimeout(() => socket.close(), PATIENCE_MS);
  return new Promise<T | undefined>((resolve, reject) => {
    socket.onclose = () => reject(new Error("PlanarAlly's server did not answer."));
    socket.onmessage = ({ data: packet }: MessageEvent<string>) => {
      const answered = `${ANSWER}${SPACE}1`;
      if (packet === PING) socket.send(PONG);
      else if (packet.startsWith(OPENED)) socket.send(JOIN + SPACE);
      else if (packet.startsWith(JOIN)) socket.send(`${EVENT}${SPACE}1${JSON.stringify([event, data])}`);
      else if (packet.startsWith(answered)) resolve((JSON.parse(packet.slice(answered.length)) as T[])[0]);
      else if (packet.startsWith(REFUSED)) socket.close();
    };
  }).finally(() => {
    clearTimeout(timer);
    socket.close();
  });
}
