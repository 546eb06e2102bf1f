// Which character a token stands for. Every browser gets a token's flags, even a hidden token's,
// so a hidden character's binding stays in the GM's browser until the character is revealed.
import { effect, signal } from "@preact/signals";
import { Labelled, textIn } from "../../../src/parts/controls";
import { ICON } from "../panel";
import { seated, whileSeated, type Play } from "../session";
import { MODULE, whoAndWhere, withValue } from "../settings";
import { complain } from "../text";

/** It rises whenever a token may stand for someone else. */
export const rebound = signal(0);

export const gameOf = ({ now }: Play) => now.peek().summary.campaign ?? now.peek().summary.id;
const unseen = () => game.settings.get(MODULE, "unseen");
const placeOf = (token: TokenDocument) => `${whoAndWhere()}.${token.uuid}`;

export function isInSight(play: Play, character: string) {
  const found = play.now.value.scene.characters[character];
  return !!found && !found.hidden;
}

export const isUnseen = (token: TokenDocument) => placeOf(token) in unseen();
export const cardFor = (play: Play, character: string) =>
  play.now.peek().cards.cards.find((it) => it.character === character);

/** Only someone whom this seat can see. */
export function cardOf(play: Play, token: TokenDocument) {
  const binding = unseen()[placeOf(token)] ?? token.getFlag(MODULE, "binding");
  if (binding?.game !== gameOf(play)) return undefined;
  return cardFor(play, binding.character);
}

async function bind(play: Play, token: TokenDocument, character: string) {
  const binding = { game: gameOf(play), character };
  const isPublic = isInSight(play, character);
  // The new one comes before the old one goes, or the character would leave the map in between.
  if (isPublic) await token.setFlag(MODULE, "binding", binding);
  const kept = character && !isPublic ? binding : undefined;
  await game.settings.set(MODULE, "unseen", withValue(unseen(), placeOf(token), kept));
  if (!isPublic && token.getFlag(MODULE, "binding")) await token.unsetFlag(MODULE, "binding");
  rebound.value++;
}

function ask(play: Play, token: TokenDocument) {
  const cast = play.now.value.cards.cards.filter((it) => it.character && play.controls(it.character));
  const first = cardOf(play, token) ?? cast.find((it) => it.title === token.name);
  const choice = (
    <Labelled label="Character">
      <select name="character">
        <option value="">Nobody</option>
        {cast.map((it) => (
          <option value={it.character ?? ""} selected={it === first}>
            {it.title}
          </option>
        ))}
      </select>
    </Labelled>
  );
  return play.dialogs.form(`Who is ${token.name}?`, "Bind", choice, (data) =>
    bind(play, token, textIn(data, "character")),
  );
}

export function offerBinding() {
  Hooks.on("updateToken", (_, changes) => void (changes.flags && rebound.value++));
  Hooks.on("renderTokenHUD", (hud, html) => {
    const [play, token] = [seated.value, hud.object?.document];
    if (!play || !token) return;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "control-icon" });
    button.ariaLabel = button.dataset.tooltip = "Bind to a Shadowlog character";
    button.append(Object.assign(document.createElement("i"), { className: ICON }));
    button.onclick = () => void ask(play, token).catch(complain);
    html.querySelector(".col.left")?.append(button);
  });
}

/** Moves a binding onto its token when the character is revealed, and off it when they are hidden. */
export function publishBindings() {
  whileSeated((play) =>
    effect(() => {
      // Read here, so that this runs again after every entry.
      const { characters } = play.now.value.scene;
      const kept = unseen();
      if (!Object.keys(kept).length && !Object.values(characters).some((it) => it?.hidden)) return;
      for (const token of game.scenes.contents.flatMap((it) => it.tokens.contents)) {
        const own = kept[placeOf(token)];
        const binding = own ?? (game.user.isGM ? token.getFlag(MODULE, "binding") : undefined);
        const character = binding?.game === gameOf(play) ? characters[binding.character] : undefined;
        if (binding && character && !!character.hidden === !own) bind(play, token, binding.character).catch(complain);
      }
    }),
  );
}
