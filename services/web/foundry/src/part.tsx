// Draws Preact into Foundry's page. A shadow root keeps each one's styles from the other.
import { render, type ComponentChildren } from "preact";

type Kind = "in-window" | "in-chat" | "in-front";

/** Foundry throws elements away without notice, so this one stops listening when it leaves the page. */
class Part extends HTMLElement {
  declare kind: Kind;
  declare content: ComponentChildren;
  declare slotted: Node[];
  private root?: ShadowRoot;

  connectedCallback() {
    // In Chromium, a shadow root that has moved to a detached window can no longer be drawn in. So each page gets its own.
    const host = Object.assign(this.ownerDocument.createElement("div"), { className: this.kind });
    // Foundry cannot see the input inside, and would take Backspace as "delete the selected token".
    host.dataset.keyboardFocus = "true";
    host.append(...this.slotted);
    this.replaceChildren(host);
    render(
      <>
        <style>{STYLES}</style>
        <div class="shadowlog">{this.content}</div>
      </>,
      (this.root = host.attachShadow({ mode: "open" })),
    );
  }

  disconnectedCallback() {
    if (this.root) render(null, this.root);
  }
}

customElements.define("shadowlog-part", Part);

/** `slotted` is what a `<slot>` in the content shows. */
export function part(kind: Kind, content: ComponentChildren, slotted: Node[] = []): HTMLElement {
  const element = Object.assign(new Part(), { kind, content, slotted });
  element.style.display = "contents";
  return element;
}
