import { useState } from "preact/hooks";
import { useGame } from "../game";
import { Await, Box, Button, download } from "../parts/controls";
import { useLoaded } from "../parts/tasks";

export function RecapPage() {
  const game = useGame();
  const [secrets, setSecrets] = useState(false);
  const recap = useLoaded(() => game.run.recap({ secrets }), [game.rights, secrets]);
  const save = async (name: string) => download(new Blob([await game.run.recapMarkdown({ secrets })]), `${name}.md`);
  return (
    <Await loaded={recap}>
      {({ name, days }) => (
        <div class="recap stack">
          <p class="muted">
            {secrets
              ? "The story with your secrets in it. Do not post this one."
              : "The story as the whole table saw it."}
          </p>
          <label class="check">
            <input type="checkbox" checked={secrets} onChange={(it) => setSecrets(it.currentTarget.checked)} />
            Include what only I have seen
          </label>
          <Button act={() => save(name)}>Save as Markdown</Button>
          {days.map(({ day, beats }) => (
            <Box title={`Day ${day}`}>
              {beats.map((it) => (
                <p class={`words ${it.kind}`}>
                  {it.speaker && <strong>{it.speaker}: </strong>}
                  {it.text}
                </p>
              ))}
            </Box>
          ))}
        </div>
      )}
    </Await>
  );
}
