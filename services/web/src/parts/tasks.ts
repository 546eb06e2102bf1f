// Asynchronous work, as a component sees it.
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "shadowlog-client";

/** The user backed out, which is no error. */
export class Cancelled extends Error {}

export function explain(error: unknown): string {
  if (error instanceof TypeError) return "The server cannot be reached. Try again: nothing will be played twice.";
  if (error instanceof Problem && error.body.marked) return `${error.body.marked}\n${error.message}`;
  return error instanceof Error ? error.message : String(error);
}

/** Runs one job at a time, and keeps its error. */
export function useTask() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  async function run(job: () => unknown) {
    if (running.current) return;
    setBusy((running.current = true));
    setError(undefined);
    try {
      await job();
    } catch (thrown) {
      if (!(thrown instanceof Cancelled)) setError(thrown);
    } finally {
      setBusy((running.current = false));
    }
  }
  return { busy, error, run, forget: () => setError(undefined) };
}

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  /** False while `value` is still the answer for an earlier key. */
  fresh: boolean;
  reload: () => void;
}

/** Loads again when `key` changes, and keeps the last value meanwhile, so that nothing flickers or loses focus. */
export function useLoaded<T>(load: () => Promise<T> | T, key: unknown[], delayMs = 0): Loaded<T> {
  const [reloads, setReloads] = useState(0);
  const wanted = JSON.stringify([key, reloads]);
  const [got, setGot] = useState<{ key?: string; value?: T; error?: unknown }>({});
  const latest = useRef(load);
  latest.current = load;
  useEffect(() => {
    let current = true;
    async function fetchIt() {
      try {
        const value = await latest.current();
        if (current) setGot({ key: wanted, value });
      } catch (error) {
        if (current) setGot((before) => ({ ...before, key: wanted, error }));
      }
    }
    const timer = setTimeout(() => void fetchIt(), delayMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [wanted, delayMs]);
  return { value: got.value, error: got.error, fresh: got.key === wanted, reload: () => setReloads((it) => it + 1) };
}
