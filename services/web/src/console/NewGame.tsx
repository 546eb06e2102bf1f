import { useState } from "preact/hooks";
import type { Schemas, Shadowlog } from "shadowlog-client";
import { Fields } from "../forms/Fields";
import { readAll, typedAll } from "../forms/typed";
import { Await, Fold, Form, Labelled, textIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { go } from "./place";

interface Props {
  client: Shadowlog;
  kind: "run" | "campaign";
}

export function NewGame({ client, kind }: Props) {
  const [chosen, choose] = useState<string>();
  const rulesets = useLoaded(() => client.rulesets(), []).value?.rulesets ?? [];
  const id = chosen ?? rulesets[0]?.id;
  const catalogue = useLoaded(() => (id ? client.ruleset(id) : undefined), [id]);
  return (
    <>
      <Labelled label="Game">
        <select value={id} onChange={(it) => choose(it.currentTarget.value)}>
          {rulesets.map((it) => (
            <option value={it.id}>{it.name}</option>
          ))}
        </select>
      </Labelled>
      <Await loaded={catalogue}>
        {(it) => it && it.id === id && <Settings key={it.id} client={client} kind={kind} catalogue={it} />}
      </Await>
    </>
  );
}

function Settings({ client, kind, catalogue }: Props & { catalogue: Schemas["Catalogue"] }) {
  const { id: ruleset, option_fields: fields } = catalogue;
  const [typed, setTyped] = useState(() => typedAll(fields, {}));
  const earlier =
    useLoaded(() => client.runs({ order: "newest" }), []).value?.runs.filter((it) => it.ruleset === ruleset) ?? [];

  async function create(data: FormData) {
    const game = { ruleset, name: textIn(data, "name") || `A new ${kind}`, options: readAll(fields, typed) };
    if (kind === "campaign") go({ campaign: (await client.createCampaign(game)).id });
    else go({ run: (await client.createRun({ ...game, characters_from: textIn(data, "from") || undefined })).id });
  }

  return (
    <Form submit={`Open the ${kind}`} act={create}>
      <p class="muted">{catalogue.summary}</p>
      <Labelled label="Name">
        <input name="name" placeholder={`A new ${kind}`} autocomplete="off" />
      </Labelled>
      {kind === "run" && earlier.length > 0 && (
        <Labelled label="Characters from">
          <select name="from">
            <option value="">Start with nobody</option>
            {earlier.map((it) => (
              <option value={it.id}>{it.name}</option>
            ))}
          </select>
        </Labelled>
      )}
      <Fold title="House rules">
        <Fields fields={fields} typed={typed} set={setTyped} pickers={{}} />
      </Fold>
    </Form>
  );
}
