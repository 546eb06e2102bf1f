"""People change their minds. Every choice of every action is tried in turn."""

import json

import pytest

from tests.services.console.screen import unfold
from tests.support.tours import RULESETS

# In the page, since a round trip for each of some thousand steps would take minutes.
WALK = """async () => {
    const tick = () => new Promise((go) => setTimeout(go));
    const until = async (it) => { for (let found; ; ) if ((await tick(), found = it())) return found; };
    const settled = () => until(() => !document.querySelector("form[aria-busy=true], form .submit [aria-busy=true]"));
    const groups = (form) => [...form.querySelectorAll(":scope > .fields > .chips:has([type=radio])")];
    const shown = (form) => Object.fromEntries(groups(form).map((it) => [it.firstChild.textContent, {
        picked: it.querySelector(":checked")?.value ?? null,
        all: [...it.querySelectorAll("input")].map((one) => one.value),
    }]));
    const seen = [];
    for (const button of document.querySelectorAll('[aria-label="Actions"] .group button:not(.blocked)')) {
        button.click();
        const form = await until(() => document.querySelector("dialog form"));
        await settled();
        for (let group = 0; group < groups(form).length; group++) {
            for (const index of groups(form)[group].querySelectorAll("input").keys()) {
                const input = groups(form)[group]?.querySelectorAll("input")[index];
                if (!input || input.checked) continue;
                input.click();
                await settled();
                window.sent = undefined;
                const before = shown(form);
                form.requestSubmit();
                await settled();
                seen.push({ action: button.textContent, form: before, sent: window.sent });
            }
        }
        document.querySelector("dialog > button:last-child").click();
        await until(() => !document.querySelector("dialog"));
    }
    return seen;
}"""
# Commands are noted and refused, so that each action starts from the same scene.
TAP = """
    const plainFetch = fetch;
    window.fetch = async (url, request) => {
        if (url.endsWith("/commands")) window.sent = JSON.parse(request.body).command;
        if (/commands(.check.*)?$/.test(url)) return Response.json({ code: "invalid", status: 422 }, { status: 422 });
        return plainFetch(url, request);
    };
"""


@pytest.mark.parametrize("id", RULESETS)
def test_what_is_sent_is_what_the_form_shows_and_no_legal_choice_goes(server, visit, id):
    gm = server.admin.new_run(id)
    gm.send({"type": "spawn", "template": RULESETS[id].templates[0].id, "name": "Hero", "ids": ["hero"]})
    gm.send({"type": "spawn", "template": RULESETS[id].templates[-1].id, "count": 2})
    player = gm.new_seat("player", "hero")
    page = visit(player, prepare=lambda it: it.add_init_script(TAP))
    unfold(page.get_by_role("region", name="Actions", exact=True), "All actions")
    items = {it["type"]: it for it in server.http.get(f"/v1/rulesets/{id}").json()["commands"]}
    sent = [it for it in page.evaluate(WALK) if it["sent"]]
    assert sent
    for step in sent:
        command = step["sent"]
        names = {it["label"]: it["name"] for it in items[command["type"]]["fields"]}
        legal = player.post("/commands/choices", {"command": command}).json()["choices"]
        for label, shown in step["form"].items():
            value = command.get(names[label])
            assert shown["picked"] == (None if value is None else str(value)), json.dumps(step)
            assert {str(it["value"]) for it in legal.get(names[label], ())} <= set(shown["all"]), json.dumps(step)
            assert shown["picked"] or names[label] not in legal or not shown["all"], json.dumps(step)
