// A host's runs, and the ways to make another.
import { button, confirmed, dialog, form, h, labelled, options, panel, show, submit, table } from "./dom.js";
import { schemaForm } from "./forms.js";
import { copyable, masthead } from "./frame.js";
import { go, linkTo } from "./place.js";
import { count, wallDate } from "./words.js";

export async function lobby(client, me) {
  document.title = "Shadowlog";
  const { rulesets } = await client.rulesets();
  const runs = [];
  const list = h("div");
  const gameOf = (run) => rulesets.find((rules) => rules.id === run.ruleset)?.name ?? run.ruleset;
  const tile = (run) =>
    h(
      "a.tile",
      { href: linkTo({ run: run.id }) },
      h("span.badge.game", gameOf(run)),
      h("strong", run.name),
      h("span.muted", `${count(run.seq, "entry", "entries")} · ${wallDate(run.opened_at)}`),
    );

  async function loadMore(after) {
    const page = await client.runs({ after });
    runs.push(...page.runs);
    show(
      list,
      runs.length ? h("div.tiles", runs.map(tile)) : h("p.muted", "No runs yet. Open one to begin."),
      page.more && button("More runs", () => loadMore(page.next)),
    );
  }

  await loadMore(0);
  const actions = [
    button("New run", () => newRun(client, rulesets, runs), "primary"),
    button("Import a run", () => importRun(client)),
  ];
  return [
    masthead(me.name),
    h("main", h("div.row.heading", h("h1", "Runs"), actions), list, me.kind === "admin" && (await hosts(client))),
  ];
}

async function newRun(client, rulesets, runs) {
  const name = h("input", { maxlength: 200, placeholder: "Friday night" });
  const game = h("select", { onchange: choose }, options(rulesets.map((rules) => [rules.id, rules.name])));
  const earlier = h("select");
  const about = h("p.muted");
  const settings = h("div");
  let fields;

  async function choose() {
    const catalogue = await client.ruleset(game.value);
    if (catalogue.id !== game.value) return;
    fields = schemaForm(catalogue.options, {}, undefined, { folded: false });
    const sameGame = runs.filter((run) => run.ruleset === game.value);
    show(about, catalogue.summary);
    show(earlier, options([["", "Start with nobody"], ...sameGame.map((run) => [run.id, run.name])]));
    show(settings, h("details", h("summary", "Options"), fields.node));
  }

  await choose();
  const create = () =>
    client.createRun({
      ruleset: game.value,
      name: name.value.trim() || name.placeholder,
      options: fields.read(),
      characters_from: earlier.value || undefined,
    });
  const content = [labelled("Name", name), labelled("Game", game), about, labelled("Characters from", earlier), settings];
  const made = await dialog("New run", (done) =>
    form([content, submit("Open the run")], async () => done(await create()), (error) => fields.blame(error, "/options")),
  );
  go({ run: made.id });
}

async function importRun(client) {
  const file = h("input", { type: "file" });
  const made = await dialog("Import a run", (done) =>
    form([h("p", "The export is verified before anything is stored."), labelled("Export file", file), submit("Import")], async () =>
      done(await client.importRun(file.files[0] ?? "")),
    ),
  );
  go({ run: made.id });
}

async function hosts(client) {
  const list = h("div");
  const made = h("div");
  const name = h("input", { maxlength: 200 });

  async function revoke(host) {
    await confirmed(`Revoke ${host.name}?`, "Its key stops working. Its runs go on.", "Revoke");
    await client.revokeHost(host.id);
    await draw();
  }

  async function draw() {
    const rows = (await client.hosts()).hosts.map((host) => [host.name, button("Revoke", () => revoke(host), "quiet")]);
    show(list, table(["Name", ""], rows, "A host is a key for one VTT, bot or league, which makes runs of its own."));
  }

  async function add() {
    show(made, copyable("Its key, shown only now", (await client.createHost(name.value)).key));
    await draw();
  }

  await draw();
  return panel("Hosts", list, form(h("div.row", labelled("Host name", name), submit("Add a host", "plain")), add), made);
}
