import type { ComponentChildren } from "preact";
import type { Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { Await, Box, Button, Fold, download } from "../parts/controls";
import { Rolls } from "../parts/Dice";
import { explain, useLoaded } from "../parts/tasks";
import { count, entries } from "../parts/words";
import { BeforeAndAfter } from "../timeline/Outcome";
import { Histogram } from "./charts";
import { linkTo } from "./place";
import { receiptsOf } from "./receipts";
import { verify } from "./verify";

type Audit = Schemas["Audit"];

const AFTER_A_PAUSE_MS = 300;

const dice = (number = 0) => count(number, "die", "dice");

const unused = (audit: Audit) => audit.previews.filter((it) => !it.committed);

const standing = (audit: Audit) => audit.corrections.filter((it) => !it.reverted);

function Link({ seq }: { seq: number }) {
  const { run } = useGame();
  return <a href={linkTo({ run: run.id, as: run.actingAs, entry: String(seq) })}>entry {seq}</a>;
}

function Findings<T>({
  title,
  found,
  children,
}: {
  title: string;
  found: T[];
  children: (finding: T) => ComponentChildren;
}) {
  return found.length ? (
    <Box title={title}>
      <ul class="effects">
        {found.map((it) => (
          <li class="effect">{children(it)}</li>
        ))}
      </ul>
    </Box>
  ) : null;
}

function Verdict({ audit, reload }: { audit: Audit; reload: () => void }) {
  const game = useGame();
  const suspect = audit.faces.filter((it) => it.fairness.reading === "suspect");
  const doubts = [
    ...audit.findings.map((it) => it.text),
    ...suspect.map((it) => `${it.name}'s d${it.sides} are unlikely for fair dice.`),
  ].filter(Boolean);
  const title = !audit.ok
    ? "The record has been tampered with"
    : doubts.length
      ? "The record is whole, but look at these"
      : "The record is whole, and nothing stands out";
  const byHand = standing(audit).flatMap((it) => it.replaced.filter(({ covered }) => covered.length)).length;
  const { checked, sealed, table } = audit.dice ?? {};
  return (
    <Box title={title} kind={`verdict ${!audit.ok ? "broken" : doubts.length ? "doubtful" : "sound"}`}>
      {audit.failure && (
        <p class="error">
          At <Link seq={audit.failure.seq} />: {audit.failure.reason}
        </p>
      )}
      {doubts.length > 0 && (
        <ul>
          {doubts.map((it) => (
            <li>{it}</li>
          ))}
        </ul>
      )}
      <p>
        The server went through {entries(audit.entries ?? 0)}, and checked {dice(checked)} against the secret that it
        promised before they were rolled.
      </p>
      {byHand > 0 && <p>Dice that the service rolled were replaced by hand, in {entries(byHand)}.</p>}
      {unused(audit).length > 0 && (
        <p>{count(unused(audit).length, "roll was", "rolls were")} seen in a preview and not committed.</p>
      )}
      {!!table && <p>Thrown by hand, and so taken on trust: {dice(table)}.</p>}
      {!!sealed && <p>Not checked until the GM reveals the secret: {dice(sealed)}.</p>}
      {!!sealed && game.isGm && (
        <Button act={() => game.send({ type: "reveal_dice" }).then(reload)}>Reveal the dice so far</Button>
      )}
    </Box>
  );
}

function OwnCheck({ head }: { head: unknown }) {
  const { run } = useGame();
  const { value, error } = useLoaded(async () => {
    const receipts = receiptsOf(run.id); // First, so that none is newer than the export.
    return verify(await (await run.export()).text(), receipts);
  }, [head]);
  return (
    <Box title="Checked by this browser" kind={error ? "verdict broken" : value?.unchecked ? "verdict doubtful" : ""}>
      {error ? (
        <p class="error" role="alert">
          {explain(error)}
        </p>
      ) : !value ? (
        <p class="muted">Checking…</p>
      ) : (
        <p>
          The chain of {entries(value.entries)} holds, with {count(value.receipts, "receipt")} that this browser kept
          during play. It worked out {dice(value.dice)} again and found the same faces.
          {value.sealed > 0 && ` Still sealed: ${dice(value.sealed)}.`}
          {value.unchecked > 0 &&
            ` Words were removed from this copy, so ${count(value.unchecked, "later receipt")} can be checked only against the GM's original.`}
        </p>
      )}
    </Box>
  );
}

export function AuditPage() {
  const game = useGame();
  const loaded = useLoaded(game.run.audit, [game.version], AFTER_A_PAUSE_MS);
  return (
    <Await loaded={loaded}>
      {(audit) => (
        <>
          <Verdict audit={audit} reload={loaded.reload} />
          {game.now.value.summary.record_open && <OwnCheck head={audit.head} />}
          <Button act={async () => download(await game.run.export(), `${game.now.value.summary.name}.jsonl`)}>
            Export the record
          </Button>
          <Findings title="Findings" found={audit.findings}>
            {(it) => (
              <>
                <p>
                  <strong>{it.name}</strong>, in{" "}
                  {it.seqs.map((seq) => (
                    <>
                      <Link seq={seq} />{" "}
                    </>
                  ))}
                </p>
                {it.rolls.map((told) => (
                  <p>{told}</p>
                ))}
              </>
            )}
          </Findings>
          <Findings title="Rolled again" found={audit.sent_again}>
            {(it) => (
              <>
                <p>
                  The roll in <Link seq={it.voided} /> was taken back in <Link seq={it.taken_out_by} />. One like it
                  stands in <Link seq={it.again} />.
                </p>
                <BeforeAndAfter {...it} />
              </>
            )}
          </Findings>
          <Findings title="Corrections" found={standing(audit)}>
            {(it) => (
              <>
                <p>
                  In <Link seq={it.seq} />, {it.name} corrected {entries(it.touched)}
                  {it.reason ? `: ${it.reason}` : ", and gave no reason."}
                </p>
                <Fold title="What it replaced">
                  {it.replaced.map((old) => (
                    <>
                      <p>
                        {old.name}'s <Link seq={old.seq} /> <span class={`badge ${old.status}`}>{old.status}</span>
                      </p>
                      <BeforeAndAfter {...old} />
                      {old.covered.length > 0 && (
                        <>
                          <p class="warning">These dice of the service's were replaced by hand:</p>
                          <Rolls rolls={old.covered} />
                        </>
                      )}
                    </>
                  ))}
                </Fold>
              </>
            )}
          </Findings>
          <Findings title="Dice seen in a preview, and not committed" found={unused(audit)}>
            {(it) => (
              <>
                <p>
                  {it.name} saw these when the last entry was <Link seq={it.head} />.
                </p>
                <Rolls rolls={[it.roll]} />
              </>
            )}
          </Findings>
          <Findings title="Disputes" found={audit.disputes}>
            {(it) => (
              <p>
                {it.name} disputed <Link seq={it.seq} />: {it.reason} <span class="badge">{it.outcome ?? "open"}</span>{" "}
                {it.answered_at && <Link seq={it.answered_at} />}
              </p>
            )}
          </Findings>
          <Findings title="Refused after the dice were rolled" found={audit.refused}>
            {(it) => (
              <>
                <p>
                  {it.name}, in <Link seq={it.seq} />: {it.detail}
                </p>
                <Rolls rolls={it.rolls} />
              </>
            )}
          </Findings>
          {audit.table_dice.length > 0 && (
            <Fold title={`Dice thrown by hand, in ${entries(audit.table_dice.length)}`}>
              {audit.table_dice.map((it) => (
                <p>
                  {it.name}, {dice(it.dice)} in <Link seq={it.seq} />
                </p>
              ))}
            </Fold>
          )}
          {audit.faces.length > 0 && (
            <Box title="How the dice fell">
              <div class="charts">
                {audit.faces.map((it) => (
                  <Histogram {...it} />
                ))}
              </div>
            </Box>
          )}
        </>
      )}
    </Await>
  );
}
