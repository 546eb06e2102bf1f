// Work that brings Foundry up to date with the run. It compares the two, so doing it again is always safe.
import { whileSeated, type Play } from "./session";

const RETRY_MS = 3000;

interface Chore {
  /** What is behind when it fails. */
  what: string;
  /** Besides every entry, these call for it. */
  hooks?: Hooks.HookName[];
  watch?: (wake: () => void) => () => void;
  workFor: (play: Play) => () => Promise<void>;
}

export function keepUp({ what, hooks = [], watch, workFor }: Chore) {
  // One queue for all runs, so that the next run's work waits for the last one's.
  let working = Promise.resolve();
  whileSeated((play) => {
    const work = workFor(play);
    let [queued, stopped] = [false, false];

    async function attempt() {
      queued = false;
      try {
        if (!stopped) await work();
      } catch (error) {
        console.warn(`Shadowlog: ${what} is behind, and will be tried again.`, error);
        setTimeout(wake, RETRY_MS);
      }
    }

    function wake() {
      if (!queued) working = working.then(attempt);
      queued = true;
    }

    const listening = (["userConnected", ...hooks] as const).map((name) => [name, Hooks.on(name, wake)] as const);
    const stops = [play.now.subscribe(wake), watch?.(wake)];
    return () => {
      stopped = true;
      for (const stop of stops) stop?.();
      for (const [name, id] of listening) Hooks.off(name, id);
    };
  });
}
