"""Users of the stand-in, who can do only what Discord's own client would let them."""

import json
import re

from tests.discord_bot import shapes
from tests.support.backends import eventually


def as_read(content):
    """With the escapes gone, as the client shows it."""
    return re.sub(r"\\(\W|_)", r"\1", content).replace("\N{ZERO WIDTH SPACE}", "")


def buttons_of(message):
    return {it["label"]: it["custom_id"] for row in message["components"] for it in row["components"]}


class Answer:
    """What came of an interaction."""

    def __init__(self, person, interaction):
        self._person, self._interaction = person, interaction
        eventually(lambda: interaction.answer and (interaction.answer["type"] != 5 or interaction.messages))
        self.modal = interaction.answer["data"] if interaction.answer["type"] == 9 else None

    @property
    def text(self):
        return as_read("\n".join(it["content"] for it in self._interaction.messages))

    @property
    def buttons(self):
        return list(buttons_of(self._interaction.messages[-1]))

    def press(self, label):
        return self._person.press(label, self._interaction.messages[-1])

    def submit(self, **answers):
        """Fields go by their names. A select takes its options' labels, and keeps its default if it is left alone."""
        if not self.modal:  # The server was too slow for a form, which a busy machine can cause at any time.
            assert self.text == "Press it once more."
            return self.press(self.buttons[0]).submit(**answers)
        filled = []
        for field in (it["component"] for it in self.modal["components"]):
            given = answers.pop(field["custom_id"], None)
            if field["type"] == 3:
                chosen = (it for it in field["options"] if (it["label"] in given if given else it["default"]))
                value = {"values": [it["value"] for it in chosen]}
            else:
                value = {"value": given or field.get("value", "")}
            assert not field["required"] or any(value.values()), field
            filled.append({"type": 18, "component": {"type": field["type"], "custom_id": field["custom_id"]} | value})
        assert not answers
        data = {"custom_id": self.modal["custom_id"], "components": filled}
        return Answer(self._person, self._person.interact(5, data, self._interaction.payload["channel_id"]))


class Person:
    def __init__(self, room, name, permissions=0):
        self._room, self._discord, self._permissions = room, room.discord, permissions
        self.id = self._discord.new_id()
        self._discord.users[self.id] = shapes.user(self.id, name)

    @property
    def direct_messages(self):
        return list(self._discord.channels.get(self._discord.direct.get(self.id), {}).values())

    @property
    def told(self):
        return as_read("\n".join(it["content"] for it in self.direct_messages))

    @property
    def everything_received(self):
        shown = [body for reader, body in self._discord.shown if reader in (None, self.id)]
        return json.dumps(shown, ensure_ascii=False).replace("\\", "")

    def do(self, line, **more):
        return self.slash("do", line=line, **more)

    def slash(self, command, /, **options):
        return Answer(self, self.begin(command, **options))

    def begin(self, command, /, **options):
        return self.interact(2, self._data(command, options))

    def suggestions(self, command, /, **typed):
        def choices():
            interaction = self.begin_typing(command, **typed)
            return eventually(lambda: interaction.answer)["data"]["choices"]

        return {it["name"]: it["value"] for it in eventually(choices)}  # A slow server gives none.

    def begin_typing(self, command, /, **typed):
        return self.interact(4, self._data(command, typed, focused=True))

    def press(self, label, message=None):
        return Answer(self, self.begin_press(label, message))

    def begin_press(self, label, message=None):
        """By default, on the last message that has such a button."""
        self._room.settle()
        shown = [message] if message else [*self._room.messages, *self.direct_messages]
        message = [it for it in shown if label in buttons_of(it)][-1]
        data = {"custom_id": buttons_of(message)[label], "component_type": 2}
        return self.interact(3, data, message["channel_id"], message=message)

    def interact(self, kind, data, channel=None, **more):
        channel, user = channel or self._room.channel, self._discord.users[self.id]
        if channel == self._discord.direct.get(self.id):
            where = {"channel": shapes.direct_channel(channel, user), "user": user}
        else:
            member = shapes.member(self._permissions) | {"user": user}
            thread = self._discord.threads.get(channel)
            assert not (thread and thread.archived), "no command can be used in an archived thread"
            place = shapes.thread(channel, thread) if thread else shapes.text_channel(channel)
            where = {"channel": place, "guild_id": shapes.GUILD, "member": member}
        payload = {"type": kind, "data": data, "channel_id": channel, "app_permissions": str(self._room.bot_may)}
        return self._room.wait_for(self._discord.interact(self.id, payload | where | more))

    def _data(self, command, given, focused=False):
        name, _, sub = command.partition(" ")
        registered = self._discord.commands[name]
        needed = int(registered["default_member_permissions"] or 0)
        if self._permissions & needed != needed:
            raise PermissionError(command)
        described = next(it for it in registered["options"] if it["name"] == sub) if sub else registered
        known = {it["name"]: it for it in described.get("options", [])}
        assert focused or all(name in given for name, it in known.items() if it.get("required"))
        assert not focused or all(known[name]["autocomplete"] for name in given)
        people = [it.id for it in given.values() if isinstance(it, Person)]
        options = [
            {"name": name, "type": known[name]["type"], "value": getattr(value, "id", value), "focused": focused}
            for name, value in given.items()
        ]
        resolved = {
            "users": {id: self._discord.users[id] for id in people},
            "members": {id: shapes.member(0) for id in people},
        }
        options = [{"name": sub, "type": 1, "options": options}] if sub else options
        return {"id": registered["id"], "name": name, "type": 1, "options": options, "resolved": resolved}
