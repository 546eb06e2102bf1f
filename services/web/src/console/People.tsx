// Who sits at a run or belongs to a campaign, and their links.
import { newKey, type Schemas } from "shadowlog-client";
import { Await, Box, Button, Labelled, Tick, textIn, textsIn } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { ROLES, type Role } from "../parts/words";
import { dialogs } from "./frame";
import { Invitation } from "./Invitation";
import { linkTo } from "./place";

type Person = Schemas["SeatSummary"];

export interface Roster {
  list: () => Promise<Person[]>;
  create: (seat: Schemas["NewSeat"], once: string) => Promise<Schemas["SeatWithKey"]>;
  change: (id: string, changes: Schemas["SeatChanges"]) => Promise<unknown>;
  rekey: (id: string) => Promise<Schemas["NewKey"]>;
  revoke: (id: string) => Promise<void>;
}

interface Props {
  title: string;
  roster: Roster;
  cast: { id: string; name: string }[];
  version?: unknown;
  /** The run in which a GM can look through another's eyes. */
  run?: string;
}

const sendLink = (name: string, key: string) =>
  dialogs.ask(`Send this to ${name}`, () => <Invitation label="Their link, shown only now" secret={key} />);

export function People({ title, roster, cast, version, run }: Props) {
  const people = useLoaded(roster.list, [version]);
  const nameOf = (id: string) => cast.find((it) => it.id === id)?.name ?? id;

  async function edit<T>(
    title: string,
    submit: string,
    person: Partial<Person>,
    save: (seat: Schemas["NewSeat"]) => Promise<T>,
  ) {
    const ids = [...new Set([...cast.map((it) => it.id), ...(person.characters ?? [])])];
    const content = (
      <>
        <Labelled label="Name">
          <input name="name" defaultValue={person.name} autocomplete="off" />
        </Labelled>
        <Labelled label="Role">
          <select name="role">
            {Object.entries(ROLES).map(([role, label]) => (
              <option value={role} selected={role === (person.role ?? "player")}>
                {label}
              </option>
            ))}
          </select>
        </Labelled>
        <fieldset>
          <legend>As a player, plays</legend>
          {ids.map((id) => (
            <Tick name="plays" value={id} on={person.characters?.includes(id)}>
              {nameOf(id)}
            </Tick>
          ))}
          <p class="note">A player with nobody can make a character of their own.</p>
        </fieldset>
      </>
    );
    const saved = await dialogs.form(title, submit, content, (data) => {
      const role = textIn(data, "role") as Role;
      return save({ name: textIn(data, "name"), role, characters: role === "player" ? textsIn(data, "plays") : [] });
    });
    people.reload();
    return saved;
  }

  async function invite() {
    const once = newKey(); // A second try after a lost answer makes nobody twice.
    const { name, key } = await edit("Invite someone", "Make their link", {}, (seat) => roster.create(seat, once));
    await sendLink(name, key);
  }

  async function relink({ id, name }: Person) {
    const { key } = await dialogs.confirm(
      `A new link for ${name}?`,
      "Their old link stops working at once.",
      "Make a new link",
      () => roster.rekey(id),
    );
    await sendLink(name, key);
  }

  const revoke = ({ id, name }: Person) =>
    dialogs
      .confirm(`Revoke ${name}?`, "Their link stops working at once. Their entries stay.", "Revoke the seat", () =>
        roster.revoke(id),
      )
      .then(people.reload);

  const row = (it: Person) => (
    <div class="row listed-row" key={it.id} role="group" aria-label={it.name}>
      <span>
        <strong>{it.name}</strong>{" "}
        <span class="muted">{[ROLES[it.role], ...it.characters.map(nameOf)].join(" · ")}</span>
      </span>
      {run && it.role !== "gm" && (
        <a class="button quiet" href={linkTo({ run, as: it.id })}>
          View as
        </a>
      )}
      {run && it.member ? (
        <span class="badge">of the campaign</span>
      ) : (
        <>
          <Button
            kind="quiet"
            act={() => edit(`Change ${it.name}`, "Save", it, (changes) => roster.change(it.id, changes))}
          >
            Change
          </Button>
          <Button kind="quiet" act={() => relink(it)}>
            New link
          </Button>
          <Button kind="quiet" act={() => revoke(it)}>
            Revoke
          </Button>
        </>
      )}
    </div>
  );

  return (
    <Box title={title}>
      <Await loaded={people}>{(all) => all.map(row)}</Await>
      <Button kind="primary" act={invite}>
        Invite someone
      </Button>
    </Box>
  );
}
