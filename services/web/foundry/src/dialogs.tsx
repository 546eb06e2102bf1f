// Dialogs are outside the panel, since a chat card or a token can open one while it is closed.
import { GameContext } from "../../src/game";
import { DialogStack } from "../../src/parts/dialogs";
import { part } from "./part";
import { seated } from "./session";

function Dialogs() {
  const play = seated.value;
  return <GameContext.Provider value={play}>{play && <DialogStack dialogs={play.dialogs} />}</GameContext.Provider>;
}

/** v14 can detach the panel or the chat into another window. Dialogs open in the one that was last used. */
export function showDialogs() {
  const front = document.body.appendChild(part("in-front", <Dialogs />));

  function attend({ document: page }: Window) {
    // Moving an open dialog would lose what was typed in it.
    const come = () =>
      void (front.ownerDocument !== page && !seated.peek()?.dialogs.open.peek().length && page.body.append(front));
    page.addEventListener("pointerdown", come, true);
    page.addEventListener("keydown", come, true);
  }

  attend(window);
  Hooks.on("openDetachedWindow", (_, detached) => attend(detached));
  Hooks.on("closeDetachedWindow", (_, closed) => {
    const host = front.ownerDocument.defaultView;
    if (!host || host === closed) document.body.append(front);
  });
}
