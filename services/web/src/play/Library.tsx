// What the GM has prepared for a campaign, and a way to keep more.
import { useGame, type Game } from "../game";
import { Await, Button, Fold, Form, Labelled, Tick, textIn, textsIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";

function Library({ done }: { done: () => void }) {
  const game = useGame();
  const { summary, cards } = game.now.value;
  const campaign = game.client.campaign(summary.campaign ?? "");
  const library = useLoaded(campaign.library, []);
  const cast = cards.cards.filter((it) => it.character);
  // Whatever can be hidden can be kept, but for counters.
  const hideable = useLoaded(() => game.run.choices({ type: "set_hidden" }), []).value?.choices.id ?? [];
  const others = [...cast.map((it) => it.id), ...game.now.value.scene.counters.map((it) => it.name)];
  const things = hideable.filter((it) => !others.includes(String(it.value)));

  async function keep(data: FormData) {
    const [characters, things] = [textsIn(data, "characters"), textsIn(data, "things")];
    const name = textIn(data, "name") || (characters.length === 1 ? game.nameOf(characters[0] ?? "") : "");
    if (!name) throw new Error("Give it a name.");
    const save = (replace = true) => campaign.keep({ name, run: summary.id, characters, things, replace });
    if (library.value?.items.some((it) => it.name.toLowerCase() === name.toLowerCase()))
      await game.dialogs.confirm(`Replace ${name}?`, "The library has something by that name.", "Replace it", () =>
        save(),
      );
    else await save(false);
    library.reload();
  }

  const discard = (id: string, name: string) =>
    game.dialogs
      .confirm(`Delete ${name}?`, "What is in a run already stays there.", "Delete it", () => campaign.discard(id))
      .then(library.reload);

  return (
    <>
      <Await loaded={library}>
        {({ items }) =>
          items.length ? (
            items.map((it) => (
              <div class="row" role="group" aria-label={it.name} key={it.id}>
                <strong>{it.name}</strong>
                <span class="note">{it.contents.join(", ")}</span>
                <Button act={() => game.send(`bring in ${it.name}`).then(done)}>Bring in, hidden</Button>
                <Button kind="quiet" act={() => discard(it.id, it.name)}>
                  Delete
                </Button>
              </div>
            ))
          ) : (
            <p class="muted">Nothing is prepared yet. Add it to a run, hidden, and keep it from here.</p>
          )
        }
      </Await>
      <Fold title="Keep something from this run">
        <Form submit="Keep it" act={keep}>
          <fieldset>
            <legend>What goes in</legend>
            {cast.map((it) => (
              <Tick name="characters" value={it.id}>
                {it.title}
              </Tick>
            ))}
            {things.map((it) => (
              <Tick name="things" value={String(it.value)}>
                {it.label}
              </Tick>
            ))}
          </fieldset>
          <Labelled label="Name">
            <input name="name" autocomplete="off" />
          </Labelled>
        </Form>
      </Fold>
    </>
  );
}

export const openLibrary = (game: Game) => game.dialogs.ask("Library", (done) => <Library done={done} />);
