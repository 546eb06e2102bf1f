import { Shadowlog } from "./client.js";
import { explain, form, h, labelled, panel, show, submit } from "./dom.js";
import { masthead } from "./frame.js";
import { lobby } from "./lobby.js";
import { go, here, home, takeKey } from "./place.js";
import { runPage } from "./run.js";

const page = document.getElementById("page");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  document.querySelectorAll("dialog").forEach((it) => it.close());
  const key = takeKey();
  page.ariaBusy = String(Boolean(key));
  if (!key) return show(page, door());
  let content;
  try {
    const client = new Shadowlog(home, key, 3);
    const me = await client.me();
    const place = { ...here(), run: me.run ?? here().run };
    content = await (place.run ? runPage(client, me, place, signal) : lobby(client, me));
  } catch (error) {
    content = error.status === 401 ? door(error.message) : stuck(error);
  }
  if (signal.aborted) return;
  page.ariaBusy = "false";
  show(page, content);
}

function door(complaint) {
  const key = h("input", { type: "password", autocomplete: "off", autofocus: true });
  const enter = form([labelled("Key", key), submit("Sit down")], () => go({ ...here(), key: key.value.trim() }));
  const help = "Open the link that your GM sent, or paste a key. The server prints the admin key when it starts.";
  return [masthead(), h("main.narrow", panel("Take a seat", complaint && h("p.error", complaint), h("p", help), enter))];
}

const stuck = (error) => [
  masthead(),
  h("main.narrow", panel("That did not work", h("p", explain(error)), h("a", { href: home }, "Start again"))),
];

addEventListener("hashchange", route);
route();
