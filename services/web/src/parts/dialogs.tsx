import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Form, Labelled, textIn } from "./controls";
import { Cancelled } from "./tasks";

interface Open {
  id: number;
  title: string;
  content: ComponentChildren;
  cancel: () => void;
}

/** One may open over another, so that closing a preview leads back to the form beneath it. */
export class Dialogs {
  readonly open = signal<Open[]>([]);
  private opened = 0;

  /** Rejects with `Cancelled` if it is closed. */
  ask<T = void>(title: string, draw: (done: (answer: T) => void, cancel: () => void) => ComponentChildren): Promise<T> {
    const id = ++this.opened;
    return new Promise<T>((resolve, reject) => {
      const cancel = () => reject(new Cancelled());
      this.open.value = [...this.open.value, { id, title, content: draw(resolve, cancel), cancel }];
    }).finally(() => (this.open.value = this.open.value.filter((it) => it.id !== id)));
  }

  /** It stays open, with what was typed, for as long as `act` fails. */
  form<T>(
    title: string,
    submit: string,
    content: ComponentChildren,
    act: (data: FormData) => Promise<T> | T,
    danger = false,
  ) {
    return this.ask<T>(title, (done) => (
      <Form submit={submit} danger={danger} act={async (data) => done(await act(data))}>
        {content}
      </Form>
    ));
  }

  confirm = <T,>(title: string, meaning: string, submit: string, act: () => Promise<T>) =>
    this.form(title, submit, <p class="lines">{meaning}</p>, act, true);

  text<T>(title: string, label: string, submit: string, act: (text: string) => Promise<T>, start = "") {
    const input = (
      <Labelled label={label}>
        <input name="text" defaultValue={start} autocomplete="off" />
      </Labelled>
    );
    return this.form(title, submit, input, (data) => act(textIn(data, "text")));
  }

  closeAll = () => this.open.value.forEach((it) => it.cancel());
}

export const DialogStack = ({ dialogs }: { dialogs: Dialogs }) => (
  <>
    {dialogs.open.value.map((it) => (
      <Dialog key={it.id} {...it} />
    ))}
  </>
);

function Dialog({ title, content, cancel }: Open) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={cancel}>
      <h2>{title}</h2>
      {content}
      <button type="button" class="quiet" onClick={cancel}>
        Close
      </button>
    </dialog>
  );
}
