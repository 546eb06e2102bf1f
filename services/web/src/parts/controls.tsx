import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { explain, useTask, type Loaded } from "./tasks";

interface Holds {
  children?: ComponentChildren;
}

/** It scrolls into view, since an error that nobody sees looks like success. */
export function Complaint({ error }: { error: unknown }) {
  const place = useRef<HTMLParagraphElement>(null);
  useEffect(() => void place.current?.scrollIntoView({ block: "nearest" }), [error]);
  return error ? (
    <p class="error" role="alert" ref={place}>
      {explain(error)}
    </p>
  ) : null;
}

export function Button({ act, kind, title, children }: Holds & { act: () => unknown; kind?: string; title?: string }) {
  const task = useTask();
  // The second half of a double click can land on whatever has taken the first button's place.
  const press = (event: MouseEvent) => event.detail < 2 && void task.run(act);
  return (
    <>
      <button type="button" class={kind} title={title} aria-busy={task.busy} onClick={press}>
        {children}
      </button>
      <Complaint error={task.error} />
    </>
  );
}

interface FormProps extends Holds {
  submit: string;
  act: (data: FormData) => unknown;
  beside?: ComponentChildren;
  danger?: boolean;
  /** Whether its fields are about to change. */
  loading?: boolean;
}

export function Form({ submit, act, beside, danger, loading, children }: FormProps) {
  const task = useTask();
  const send = (event: SubmitEvent) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    void task.run(() => act(data));
  };
  return (
    <form onSubmit={send} onInput={task.forget} aria-busy={loading}>
      {children}
      <Complaint error={task.error} />
      <div class="row submit">
        <button
          class={danger ? "danger" : "primary"}
          aria-busy={task.busy}
          onClick={(it) => it.detail > 1 && it.preventDefault()}
        >
          {submit}
        </button>
        {beside}
      </div>
    </form>
  );
}

export function textIn(data: FormData, name: string): string {
  const value = data.get(name);
  return typeof value === "string" ? value.trim() : "";
}

export const textsIn = (data: FormData, name: string) => data.getAll(name).filter((it) => typeof it === "string");

export const Labelled = ({ label, children }: Holds & { label: string }) => (
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

export const Tick = ({ name, value, on, children }: Holds & { name: string; value?: string; on?: boolean }) => (
  <label class="check">
    <input type="checkbox" name={name} value={value ?? "on"} defaultChecked={on} />
    {children}
  </label>
);

export const Box = ({ title, kind = "", children }: Holds & { title: string; kind?: string }) => (
  <section class={`panel ${kind}`}>
    <h2>{title}</h2>
    {children}
  </section>
);

/** Its content is drawn only while it is open. */
export function Fold({ title, open = false, children }: Holds & { title: string; open?: boolean }) {
  const [isOpen, setOpen] = useState(open);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="folded">{children}</div>}
    </details>
  );
}

export function Await<T>({ loaded, children }: { loaded: Loaded<T>; children: (value: T) => ComponentChildren }) {
  if (loaded.value === undefined && !loaded.error) return <p class="muted">Loading…</p>;
  return (
    <>
      <Complaint error={loaded.error} />
      {loaded.value !== undefined && children(loaded.value)}
    </>
  );
}

export function Copyable({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy() {
    input.current?.select();
    // A page served over plain http has no clipboard object.
    if (isSecureContext) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    setCopied(true);
  }
  return (
    <div class="row copyable">
      <Labelled label={label}>
        <input readOnly value={text} ref={input} onFocus={(it) => it.currentTarget.select()} />
      </Labelled>
      <Button act={copy}>{copied ? "Copied" : "Copy"}</Button>
    </div>
  );
}

export function download(file: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
