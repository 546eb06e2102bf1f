import { useRef } from "preact/hooks";
import type { Draft, Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { Button, Fold, Form, Labelled, Tick, textIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { PlayForm } from "./PlayForm";

export function NewCharacterButton({ kind }: { kind?: string }) {
  const game = useGame();
  const title = game.isGm ? "Add characters" : "Make a character";
  return (
    <Button kind={kind} act={() => game.dialogs.ask(title, (done) => <NewCharacter done={done} />)}>
      {title}
    </Button>
  );
}

/** A player's is a request, which the GM grants. */
function NewCharacter({ done }: { done: () => void }) {
  const game = useGame();
  const { templates, imports, commands } = game.catalogue;
  const [asGiven, byTheRules] = [".add_character", ".create_character"].map((end) =>
    commands.find((it) => it.type.endsWith(end)),
  );
  // Where a game has rules for making a character, a player goes by them.
  const forms = [byTheRules, (game.isGm || !byTheRules) && asGiven].filter((it) => !!it);
  const onPaper = game.catalogue.sheet_fields.map((it) => it.name);
  const settings = useRef<HTMLFormElement>(null);

  async function spawn(template: Schemas["Template"]) {
    const data = new FormData(settings.current ?? undefined);
    const command: Draft = { type: "spawn", template: template.id, name: textIn(data, "name") || undefined };
    const count = Number(textIn(data, "count") || 1);
    await game.send(game.isGm ? { ...command, count, hidden: data.has("hidden") } : { type: "request", command });
    done();
  }

  async function read(data: FormData) {
    const file = data.get("file");
    if (!(file instanceof File) || !file.name) throw new Error("Choose a file first.");
    const { left_out } = await game.run.importCharacter(file, { hidden: data.has("hidden") });
    done();
    if (left_out.length)
      await game.dialogs.ask("Not everything came over", () => left_out.map((it) => <p class="warning">{it}</p>));
  }

  const tiles = (title: string, kind: Schemas["Template"]["kind"]) =>
    templates.some((it) => it.kind === kind) && (
      <div class="group">
        <h3>{title}</h3>
        <div class="templates">
          {templates
            .filter((it) => it.kind === kind)
            .map((it) => (
              <Button act={() => spawn(it)}>
                <strong>{it.name}</strong>
                <span class="note">{it.summary}</span>
              </Button>
            ))}
        </div>
      </div>
    );
  return (
    <>
      <form class="inline" ref={settings} onSubmit={(event) => event.preventDefault()}>
        <Labelled label="Name a ready-made one, if you like">
          <input name="name" autocomplete="off" />
        </Labelled>
        {game.isGm && (
          <>
            <Labelled label="How many">
              <input name="count" type="number" min={1} defaultValue="1" />
            </Labelled>
            <Tick name="hidden">Hidden from the players</Tick>
          </>
        )}
      </form>
      {game.now.value.summary.campaign && <Absent done={done} />}
      {game.isGm && tiles("Foes", "foe")}
      {tiles("Ready-made characters", "character")}
      <Fold title="From a file">
        <Form submit="Import" act={read} beside={game.isGm && <Tick name="hidden">Hidden from the players</Tick>}>
          <Labelled label={`Character file (${["saved from Shadowlog", ...imports].join(", ")})`}>
            <input type="file" name="file" />
          </Labelled>
        </Form>
      </Fold>
      {forms.map((item) => (
        <Fold title={item === byTheRules ? "By the rules" : "From a form"}>
          {item === byTheRules && <p class="muted rule">{item.description}</p>}
          <PlayForm
            item={item}
            start={game.lastAsked.get(item.type)}
            asked={item.fields
              .filter((it) => it.required || onPaper.includes(it.name) || it.kind === "map")
              .map((it) => it.name)}
            isSheet
            done={done}
          />
        </Fold>
      ))}
    </>
  );
}

/** The campaign's characters who are not in this run, for whoever comes late. */
function Absent({ done }: { done: () => void }) {
  const game = useGame();
  const { campaign, id } = game.now.value.summary;
  const roster = useLoaded(() => game.client.campaign(campaign ?? "").characters(), []).value?.characters ?? [];
  const absent = roster.filter((it) => it.run !== id && game.controls(it.id));
  const bring = (character: string) => {
    const command = { type: "bring_character", character };
    return game.send(game.isGm ? command : { type: "request", command }).then(done);
  };
  return absent.length ? (
    <Fold title="From the campaign" open={!game.isGm}>
      <div class="templates">
        {absent.map((it) => (
          <Button act={() => bring(it.id)}>
            <strong>{it.name}</strong>
            <span class="note">{it.condition}</span>
          </Button>
        ))}
      </div>
    </Fold>
  ) : null;
}
