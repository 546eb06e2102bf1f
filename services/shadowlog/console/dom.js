// Builds the page from nodes and never from markup, so that users' text can only ever be text.

function fill(element, classes, attributes, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

const maker = (create) => (selector, ...children) => {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  return fill(create(tag), classes, attributes, children);
};

/** `h("button.primary", {onclick}, "Send")`. Children that are false, null or empty are left out. */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

export const show = (element, ...children) => element.replaceChildren(...present(children));

export const button = (label, onclick, kind = "") =>
  h(`button${kind && "."}${kind}`, { type: "button", onclick: reporting(onclick) }, label);

export const labelled = (label, control) => h("label.field", h("span", label), control);

export function checkbox(label, checked = false) {
  const input = h("input", { type: "checkbox", checked });
  return [input, h("label.check", input, label)];
}

export const options = (pairs, chosen) =>
  pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

export const panel = (title, ...children) => h("section.panel", h("h2", title), children);

export function table(headings, rows, ifEmpty) {
  if (!rows.length) return h("p.muted", ifEmpty);
  const cells = (row) => row.map((cell, i) => h("td", { "data-heading": headings[i] }, cell));
  return h("table", h("thead", h("tr", headings.map((it) => h("th", it)))), h("tbody", rows.map((row) => h("tr", cells(row)))));
}

export function toast(message, kind = "note") {
  const note = h(`p.toast.${kind}`, message);
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), 6000);
}

export class Cancelled extends Error {}

export const explain = (error) => (error instanceof TypeError ? `The server did not answer (${error.message}).` : error.message);

/** Wraps a handler so that a failure is told rather than lost. */
export const reporting = (act) => async (...values) => {
  try {
    await act(...values);
  } catch (error) {
    if (!(error instanceof Cancelled)) toast(explain(error), "bad");
  }
};

/** A form that is sent once at a time, and shows a failure beside its field if `place` can find one. */
export function form(children, onSubmit, place = () => false) {
  const failure = h("p.error", { role: "alert" });
  let busy = false;
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    element.querySelectorAll(".error").forEach((it) => it.replaceChildren());
    element.querySelectorAll("[aria-invalid]").forEach((it) => it.removeAttribute("aria-invalid"));
    try {
      await onSubmit();
    } catch (error) {
      if (!(error instanceof Cancelled) && !place(error)) failure.textContent = explain(error);
    } finally {
      busy = false;
    }
  }
  const element = h("form", { novalidate: true, onsubmit: submit }, children, failure);
  return element;
}

export const submit = (label, kind = "primary") => h(`button.${kind}`, { type: "submit" }, label);

/** A modal dialog. `content` is given the function that closes it with a result; closing it otherwise cancels. */
export function dialog(title, content) {
  return new Promise((resolve, reject) => {
    const done = (result) => (resolve(result), element.close());
    const close = h("button.quiet", { type: "button", onclick: () => element.close() }, "Close");
    const element = h("dialog", { "aria-label": title }, h("h2", title), content(done), close);
    element.addEventListener("close", () => (element.remove(), reject(new Cancelled())));
    document.body.append(element);
    element.showModal();
  });
}

export const confirmed = (title, warning, label) =>
  dialog(title, (done) => form([h("p", warning), submit(label, "danger")], done));

/** Runs `act` once more after any calls that came while it was running, and never twice at once. */
export function coalesced(act, pause = 120) {
  let running = false;
  let again = false;
  return reporting(async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await act();
        if (again) await new Promise((resolve) => setTimeout(resolve, pause));
      }
    } finally {
      running = false;
    }
  });
}
