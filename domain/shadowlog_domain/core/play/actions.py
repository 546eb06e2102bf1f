"""What a seat can do now. Each offer is tried against the rules, so they are not written twice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Annotated, Any

import msgspec

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import BrokenRule, Refusal
from shadowlog_domain.core.basics.values import Value, about, tag_of
from shadowlog_domain.core.log.rehearsal import require_playable
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.names import takes_id_from_name
from shadowlog_domain.core.play.offers import Offered, offers_to
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.prompts import CancelPrompt

_MAX_TRIES = 8
_TARGETS = ("target", "targets")
_STAND_INS: dict[str, Any] = {"text": "something", "notation": "1d6"}


class Action(Value, kw_only=True, omit_defaults=True):
    """One with no `blocked` and no `needs` is accepted if each field in `choices` takes its first."""

    label: str
    group: str
    aims_at: Annotated[str | None, about("In an attack or the like, the field that names its target.")] = None
    command: Annotated[dict[str, Any], about("Filled in as far as it can be.")]
    choices: Annotated[dict[str, tuple[Choice, ...]], about("For a field that takes a list, put the value in one.")]
    needs: Annotated[tuple[str, ...], about("The fields that someone must type.")]
    now: Annotated[bool, about("Whether it is one of the few that matter at this moment.")]
    blocked: Annotated[str | None, about("Why not now.")] = None


def actions_of(
    rules: RuleSet, run: AnyRun, asking: Asking[Any], character: str | None, kinds: Iterable[Kind] | None = None
) -> list[Action]:
    """The most useful first."""
    if run.closed:
        return []
    tried = (or_else(None, partial(_action, rules, run, it)) for it in offers_to(rules, asking, character, kinds))
    return sorted(filter(None, tried), key=lambda action: (action.blocked is not None, not action.now))


def _action(rules: RuleSet, run: AnyRun, offered: Offered) -> Action | None:
    kind, offer, given, asking = offered
    left = [
        field
        for field in fields_of(kind).values()
        if field.name not in given
        and (field.name in offer.choose or (field.required and not (field.name == "id" and takes_id_from_name(kind))))
    ]
    choices: dict[str, list[Choice]] = {}
    for field in left:
        if field.has_choices:
            choices[field.name] = _choices(field, asking.about(asking.character, given | _firsts(kind, choices)))
            if not choices[field.name] and field.required and not field.is_open:
                return None
    choices = {name: found for name, found in choices.items() if found}
    needs = [field for field in left if field.name not in choices and (field.required or not field.has_choices)]
    refusal = _first_that_is_legal(rules, run, offered, choices, needs)
    if refusal and refusal.code == "forbidden":
        return None
    answers_a_prompt = "prompt" in given and kind is not CancelPrompt
    return Action(
        label=offer.label or kind.title(),
        group="Answers" if answers_a_prompt else rules.group_of(kind),
        aims_at=next((name for name in _TARGETS if name in fields_of(kind)), None),
        command={"type": tag_of(kind)} | given,
        choices={name: tuple(found) for name, found in choices.items()},
        needs=tuple(field.name for field in needs),
        now=(offer.now or answers_a_prompt) and not refusal,
        blocked=refusal.detail if refusal else None,
    )


def _choices(field: Field, asking: Asking[Any]) -> list[Choice]:
    found = asking.choices(field)
    if field.id_of == "characters" and not field.lookup:
        return sorted(found, key=lambda it: _unlikeliness(str(it.value), asking, is_target=field.name in _TARGETS))
    return sorted(found, key=lambda choice: choice.value != field.default)


def _unlikeliness(id: str, asking: Asking[Any], *, is_target: bool) -> tuple[bool, ...]:
    """A target is least likely to be oneself, someone who is down, or a friend. Anything else is for the party."""
    scene, actor, party = asking.scene, asking.character or "", {*asking.party, *asking.seat.characters}
    if id not in scene.characters:
        return ()
    is_down = any(it.id in ("dead", "unconscious") for it in scene.conditions_of(scene.characters[id], asking.seat))
    if not is_target:
        return id == actor, id not in party, is_down
    ours, theirs = (scene.stance(it).side for it in (actor, id))
    return id == actor, is_down, ours == theirs if ours and theirs else (id in party) == (actor in party)


def _firsts(kind: Kind, choices: Mapping[str, Sequence[Choice]]) -> dict[str, Any]:
    fields = fields_of(kind)
    return {name: [found[0].value] if fields[name].many else found[0].value for name, found in choices.items() if found}


def _first_that_is_legal(
    rules: RuleSet, run: AnyRun, offered: Offered, choices: dict[str, list[Choice]], needs: list[Field]
) -> Refusal | None:
    """Puts a legal choice first in each field, by moving back the one that a refusal points at."""
    kind, asking = offered.kind, offered.asking
    typed = {
        it.name: _STAND_INS.get(it.kind, it.least if it.kind == "number" and not it.many else None) for it in needs
    }
    if None in typed.values() or any(field.many for field in needs):
        return None  # There is nothing to try until it is typed.
    typed |= {"id": f"new-{run.seq}"} if takes_id_from_name(kind) and "id" not in offered.given else {}
    as_listed, refusals, moved = dict(choices), [], Counter[str]()
    for _ in range(_MAX_TRIES):
        command = {"type": tag_of(kind)} | offered.given | _firsts(kind, choices) | typed
        try:
            require_playable(rules, run, asking.seat, msgspec.convert(command, rules.shapes[kind]))
            return None
        except msgspec.ValidationError as error:
            if needs:
                return None
            raise BrokenRule(f"{kind.__name__} offers {command}, which is not valid: {error}") from None
        except Refusal as refusal:
            refusals.append(refusal)
        blamed = (refusals[-1].field or "").partition("/")[0]
        if blamed in typed:
            return None
        # When the blamed field has run out, another gun or spell may still do.
        things = [name for name in choices if fields_of(kind)[name].lookup and not fields_of(kind)[name].id_of]
        left = (it for it in (blamed, *things) if blamed in choices and moved[it] + 1 < len(choices[it]))
        if not (name := next(left, None)):
            break
        moved[name] += 1
        choices[name] = [*choices[name][1:], choices[name][0]]
        for later in [it for it in list(choices)[list(choices).index(name) + 1 :] if fields_of(kind)[it].lookup]:
            given = offered.given | _firsts(kind, dict(takewhile(lambda it: it[0] != later, choices.items())))  # noqa: B023
            found = _choices(fields_of(kind)[later], asking.about(asking.character, given))
            choices[later] = choices[later] if set(found) in (set(), set(choices[later])) else found
    choices.update(as_listed)
    return refusals[0]
