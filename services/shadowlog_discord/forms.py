"""Asks for what an action leaves open, and fills its command in from the answers."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from shadowlog_contracts.client import Json
from shadowlog_discord.text import cut

_MAX_FIELDS = 5
_MAX_OPTIONS = 25
_YES_OR_NO = [{"value": True, "label": "Yes"}, {"value": False, "label": "No"}]


class Form:
    def __init__(self, action: Json, described: Json) -> None:
        """`described` is the catalogue's item for the action's command."""
        self.action = action
        self.general_label: str = described["label"]
        self._fields = [it for it in described["fields"] if it["name"] in (*action["choices"], *action["needs"])]
        self.questions = [it for it in self._fields if len(self._choices(it)) != 1]

    @property
    def fits(self) -> bool:
        """Whether Discord can ask it. A command with nested fields has to be typed as a line."""
        nested = any(it["kind"] in ("group", "map", "any") and not self._choices(it) for it in self.questions)
        return len(self.questions) <= _MAX_FIELDS and not nested

    def modal(self, custom_id: str) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=cut(self.action["label"], 45), custom_id=custom_id)
        for field in self.questions:
            text, hint = cut(field["label"], 45), cut(field["description"], 100) or None
            modal.add_item(discord.ui.Label(text=text, description=hint, component=self._input(field)))
        modal.stop()  # As with buttons, the answer is heard by its id.
        return modal

    def command(self, submitted: Sequence[Any] = ()) -> Json:
        """`submitted` is the components of the modal, as Discord sends them back."""
        answers = {it["component"]["custom_id"]: it["component"] for it in submitted}
        command = dict(self.action["command"])
        for field in self._fields:
            if values := list(self._values(field, answers.get(field["name"]))):
                command[field["name"]] = values if field.get("many") else values[0]
        return command

    def _choices(self, field: Json) -> list[Json]:
        return self.action["choices"].get(field["name"]) or (_YES_OR_NO if field["kind"] == "flag" else [])

    def _input(self, field: Json) -> discord.ui.Item[Any]:
        name, choices, required = field["name"], self._choices(field), field["required"]
        if 0 < len(choices) <= _MAX_OPTIONS and all(len(str(it["value"])) <= 100 for it in choices):
            options = [
                discord.SelectOption(label=cut(it["label"], 100), value=str(it["value"]), default=it is choices[0])
                for it in choices
            ]
            most = len(options) if field.get("many") else 1
            return discord.ui.Select(
                custom_id=name, options=options, required=required, min_values=int(required), max_values=most
            )
        # With too many to list, a name is typed. The service takes names for ids.
        is_prose = field["kind"] == "text" and field.get("most", 0) > 200
        return discord.ui.TextInput(
            custom_id=name,
            required=required,
            style=discord.TextStyle.long if is_prose else discord.TextStyle.short,
            default=choices[0]["label"] if choices else None,
            placeholder="With commas between them" if field.get("many") else None,
        )

    def _values(self, field: Json, answer: Json | None) -> Iterator[object]:
        listed = {str(it["value"]): it["value"] for it in self._choices(field)}
        if answer is None:
            given = list(listed)[:1]
        elif "values" in answer:
            given = answer["values"]
        else:
            given = answer["value"].split(",") if field.get("many") else [answer["value"]]
        for text in filter(None, map(str.strip, given)):
            yield listed.get(text, _number(text) if field["kind"] == "number" else text)


def _number(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text  # The service says what is wrong with it.
