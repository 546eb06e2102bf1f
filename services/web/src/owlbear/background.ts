// The frame that runs for as long as the room is open: menus, bindings, places and bars.
import OBR, { type Item, type KeyFilter } from "@owlbear-rodeo/sdk";
import { effect } from "@preact/signals";
import { CHARACTER, characterOf } from "./bindings";
import { Drags } from "./drags";
import type { Kept } from "./kept";
import { tellNews } from "./news";
import { updateScene } from "./scene";
import { sit } from "./seat";

const RETRY_MS = 3000;

export async function runInBackground(kept: Kept) {
  const sitting = sit(kept);
  const seated = () => (sitting.value.game?.gone.value ? undefined : sitting.value.game);
  const update = oneAtATime(() => updateScene(seated(), drags, kept));
  const drags: Drags = new Drags(update);
  effect(() => {
    void [seated()?.now.value, kept.values.value];
    update();
  });
  OBR.scene.onReadyChange(() => (drags.forgetScene(), update()));
  OBR.scene.items.onChange((items) => (drags.notice(items), update()));
  OBR.scene.grid.onChange(update);
  let role = await OBR.player.getRole();
  OBR.player.onChange((player) => {
    if (player.role !== role) update();
    role = player.role;
  });
  effect(() => {
    const game = seated();
    return game && tellNews(game);
  });
  await addMenus(kept);
}

async function addMenus(kept: Kept) {
  const here = (file: string) => new URL(file, location.href).href;
  const isToken: KeyFilter[] = [
    { key: "type", value: "IMAGE" },
    { key: "layer", value: "MAP", operator: "!=" },
  ];
  const isBound: KeyFilter = { key: ["metadata", CHARACTER], value: undefined, operator: "!=" };
  const aim = (token: Item | undefined) => {
    const character = token && characterOf(token, kept);
    if (!character) return OBR.notification.show("Bind this token to a character first.", "WARNING");
    kept.set("target", character);
    return OBR.action.open();
  };
  await OBR.contextMenu.create({
    id: "shadowlog/bind",
    icons: [{ icon: here("die.svg"), label: "Shadowlog character", filter: { roles: ["GM"], every: isToken } }],
    embed: { url: here("token.html"), height: 112 },
  });
  const target = { icon: here("target.svg"), label: "Target in Shadowlog" };
  await OBR.contextMenu.create({
    id: "shadowlog/target",
    icons: [
      { ...target, filter: { roles: ["GM"], max: 1, every: isToken } },
      { ...target, filter: { roles: ["PLAYER"], max: 1, every: [isBound] } },
    ],
    onClick: ({ items }) => void aim(items[0]),
  });
}

/** Calls that come during a pass cost one more pass. One fails when the scene closes under it, or Owlbear is slow. */
function oneAtATime(pass: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let queued = false;
  return function ask() {
    if (queued) return;
    queued = true;
    last = last
      .then(() => ((queued = false), pass()))
      .catch((error: unknown) => {
        console.warn("Shadowlog could not update the scene, and will try again.", error);
        setTimeout(ask, RETRY_MS);
      });
  };
}
