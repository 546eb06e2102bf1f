"""A campaign, for tests."""

from tests.support.server import Key, ok


class League:
    def __init__(self, host, ruleset="neon", **more):
        self.host = host
        self.id = ok(host.post("/v1/campaigns", {"name": "League", "ruleset": ruleset} | more), 201)["id"]
        self.path = f"/v1/campaigns/{self.id}"

    def member(self, role, *characters, by=None):
        made = ok(
            (by or self.host).post(f"{self.path}/members", {"name": role, "role": role, "characters": characters}), 201
        )
        return Key(self.host.server, made["key"], made["id"])

    def run(self, gm, name="Next", **more):
        self.opened = ok(gm.post(f"{self.path}/runs", {"name": name} | more), 201)
        return gm.seated(self.opened)

    def roster(self, member):
        return {it["id"]: it["run"] for it in ok(member.get(f"{self.path}/characters"))["characters"]}
