// Keeps the active scene and the run's places the same.
import { keepUp } from "../chore";
import { leads } from "../leader";
import type { Play } from "../session";
import { complain } from "../text";
import { cardOf, rebound } from "../tokens/binding";
import { followPlaces } from "./following";
import { placeTokens } from "./placing";
import { gridScaleOf } from "./scale";
import { isWithheld, theMap } from "./standing";

/** Why a bound token gives no place. Without a word, its shots would be ranged as if there were no map. */
function troubles(play: Play): string[] {
  const scene = game.scenes.active;
  return (scene?.tokens.contents ?? []).flatMap((token) => {
    const { character, title } = cardOf(play, token) ?? {};
    if (!scene || !character) return [];
    if (!gridScaleOf(scene))
      return `Nobody is on the map: set the scene's grid units to m or ft, not "${scene.grid.units}".`;
    if (!isWithheld(play, token, character)) return [];
    return `${title}'s token is hidden, so it gives no place. To measure from it, hide ${title} in Shadowlog too.`;
  });
}

export const keepTheMap = () =>
  keepUp({
    what: "the map",
    hooks: ["createToken", "updateToken", "deleteToken", "stopToken", "createScene", "updateScene", "deleteScene"],
    watch: (wake) => rebound.subscribe(wake),
    workFor(play) {
      let told = new Set<string>();
      return async () => {
        if (!play.isGm || !game.user.isGM || play.now.peek().summary.closed) return;
        const found = new Set(troubles(play));
        for (const it of found) if (!told.has(it)) complain(it);
        told = found;

        const isLeader = await leads();
        const map = theMap();
        if (isLeader) await placeTokens(play, map, "placed");
        await placeTokens(play, map, "placedUnseen");
        if (map) await followPlaces(play, map, isLeader);
      };
    },
  });
