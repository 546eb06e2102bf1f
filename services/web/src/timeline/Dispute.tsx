// An open dispute: its thread, and the ways to end it.
import type { Schemas } from "shadowlog-client";
import { useGame } from "../game";
import { Button } from "../parts/controls";
import { useLoaded } from "../parts/tasks";
import { amend, correct, isPlayed } from "./corrections";
import { headlineOf } from "./Outcome";

export function Dispute({ dispute }: { dispute: Schemas["OpenDispute"] }) {
  const game = useGame();
  const { seq, seat, name, reason, raised_at, instead, replies = [] } = dispute;
  const { value: entry } = useLoaded(() => game.run.entry(seq), [seq, game.version]);
  const status = entry?.hidden ? undefined : entry?.status;
  const isOut = status === "voided" || status === "dropped";
  const dismiss = () =>
    game.dialogs.text("Let it stand", "Why does it stand?", "Let it stand", (reason) =>
      game.send({ type: "dismiss_dispute", seq, reason }),
    );
  const reply = () =>
    game.dialogs.text(`Reply on entry ${seq}`, "What do you say?", "Send the reply", (text) =>
      game.send({ type: "reply", seq, text }),
    );
  return (
    <section class="panel dispute" aria-label={`Dispute ${raised_at}`}>
      <p>
        <strong>
          {name} disputes entry {seq}:
        </strong>{" "}
        {reason}
      </p>
      {entry && (
        <p class="muted">
          {isOut && <span class={`badge ${status}`}>{status}</span>} {headlineOf(entry)}
        </p>
      )}
      {replies.length > 0 && (
        <ul class="thread">
          {replies.map((it) => (
            <li>
              <strong>{it.name}:</strong> {it.text}
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        {game.isGm && entry && !entry.hidden && isPlayed(entry) && (
          <>
            {instead && status !== "voided" && (
              <Button kind="now" act={() => correct(game, [{ op: "accept", seq: raised_at }], `What ${name} asks for`)}>
                See what they ask for
              </Button>
            )}
            {status === "voided" ? (
              <Button act={() => correct(game, [{ op: "restore", seq }], `Restore entry ${seq}`)}>Restore it</Button>
            ) : (
              <>
                <Button act={() => correct(game, [{ op: "void", seq }], `Void entry ${seq}`)}>Void it</Button>
                <Button act={() => amend(game, entry)}>Change it</Button>
              </>
            )}
          </>
        )}
        {game.isGm && <Button act={dismiss}>Let it stand</Button>}
        {game.seat.role !== "spectator" && <Button act={reply}>Reply</Button>}
        {seat === game.seat.id && <Button act={() => game.send({ type: "withdraw_dispute", seq })}>Withdraw</Button>}
      </div>
    </section>
  );
}
