// The module's own movements of a token. They are marked, so that they are not taken for drags.
import { MODULE } from "../settings";
import type { Corner } from "./scale";

export const OURS = { [MODULE]: true } as object;
export const isOurs = (options: object) => MODULE in options;

export const walk = (token: TokenDocument, waypoints: Corner[], how: Partial<TokenDocument.MoveOptions>) =>
  token.move(waypoints, { ...how, ...OURS });

/** Walls do not stop it, and Foundry counts no distance. */
export const jump = (token: TokenDocument, corner: Corner) =>
  token.move({ ...corner, action: "displace" }, { ...OURS });
