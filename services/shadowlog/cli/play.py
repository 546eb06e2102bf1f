"""Plays a run from a terminal, by typed lines. It is a plain client of the API."""

import sys
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import click
import msgspec

from shadowlog.cli.transcript import card_lines
from shadowlog.settings import Settings
from shadowlog.text import printable
from shadowlog_contracts.client import Client, PreviewNeeded, Problem, Refused, Run
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.rules.cards import Card

_LOCAL = "http://127.0.0.1:8000"
_OWN_WORDS = "Here you can also type: actions [NAME], sheet [NAME], odds LINE, quit."


@click.command()
@click.argument("link", required=False)
@click.option("--new", "ruleset", metavar="RULESET", help="Open a new run of this rule set.")
@click.option("--run", "run_id", metavar="ID", help="The run, if the link or the key does not say.")
@click.option("--server", metavar="URL", default=_LOCAL, show_default=True, envvar="SHADOWLOG_SERVER")
@click.option("--key", envvar="SHADOWLOG_KEY", help="Without it, a server on this machine is sent its own admin key.")
def play(link: str | None, ruleset: str | None, run_id: str | None, server: str, key: str | None) -> None:
    """Type lines at a server. LINK is an invitation, or the link that `serve` printed."""
    parts = urlsplit(link or server)
    given = dict(parse_qsl(parts.fragment))
    key = given.get("key") or key
    if not key and parts.hostname not in ("127.0.0.1", "localhost", "::1"):
        raise click.UsageError("Give the whole link that you were sent, or --key.")
    with Client(
        parts._replace(fragment="").geturl().rstrip("/"), key or Settings.read().settled_admin_key(), retries=2
    ) as client:
        if ruleset:
            run_id = client.create_run(ruleset, "A run from the terminal")["id"]
        if not (run_id := run_id or given.get("run") or client.me()["run"]):
            raise click.UsageError("Say which run with --run, or open one with --new.")
        _Session(client.run(run_id)).loop()


class _Session:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._summary = run.summary()
        self._told: set[int] = set()
        self._telling = threading.Lock()
        self._completions: list[str] = []

    def loop(self) -> None:
        _say(f"{self._summary['name']} ({self._run.id}). Type help, or quit.")
        if interactive := sys.stdin.isatty():
            self._complete_with_tab()
            threading.Thread(target=self._listen, daemon=True).start()
        with suppress(EOFError, KeyboardInterrupt):
            while (line := input("> " if interactive else "").strip()) not in ("quit", "exit"):
                try:
                    self._answer(line)
                except Problem as problem:
                    _say(*(problem.in_full() if isinstance(problem, Refused) else [problem.detail]))

    def _answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower():
            case "":
                pass
            case "actions":
                for action in self._run.actions(rest or None)["actions"]:
                    if not action.get("blocked"):
                        _say(f"  {action['label']} ({action['group']})")
            case "sheet":
                for card in msgspec.convert(self._run.cards()["cards"], list[Card]):
                    if rest.casefold() in card.title.casefold():
                        _say(*card_lines(card))
            case "odds":
                _say(*_foreseen(self._run.check(rest, odds=True)))
            case _:
                self._play(line)
                _say(*[_OWN_WORDS] * (word.lower() == "help"))

    def _play(self, line: str) -> None:
        try:
            self._tell(self._run.send_line(line))
        except PreviewNeeded as needed:
            _say(*needed.detail.splitlines())
            if input("Go ahead? (yes or no) ").strip().lower() in ("y", "yes"):
                self._tell(self._run.send_line(line, confirm=needed.preview["confirm"]))
            else:
                _say("Nothing is changed.")

    def _tell(self, entry: dict[str, Any]) -> None:
        if "help" in entry:
            _say(*entry["help"].splitlines())
            return
        if "line" in entry:
            _say(f"      Read as: {entry['line']}")
        with self._telling:  # The stream and the answer both bring one's own entry.
            if entry["seq"] not in self._told and entry.get("headline"):
                self._told.add(entry["seq"])
                _say(f"{entry['seq']:>4}  {entry['headline']}")
        _say(*entry.get("warnings", ()))

    def _listen(self) -> None:
        with suppress(Problem, RuntimeError):
            for entry in self._run.follow(self._summary["seq"]):
                self._tell(entry)

    def _complete_with_tab(self) -> None:
        def completion(text: str, index: int) -> str | None:
            if index == 0:
                # With libedit, early releases of Python 3.11 ignore the delimiters and replace only the last word.
                kept = readline.get_line_buffer()[: readline.get_begidx()]
                lines = (it["line"] for it in self._run.completions(kept + text)["completions"])
                self._completions = [it[len(kept) :] for it in lines if it.lower().startswith(kept.lower())]
            return self._completions[index] if index < len(self._completions) else None

        with suppress(ImportError):  # Windows has no readline.
            import readline

            readline.set_completer_delims("")
            readline.set_completer(completion)
            is_libedit = "libedit" in (readline.__doc__ or "")  # As on macOS. It has a syntax of its own.
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def _foreseen(check: dict[str, Any]) -> list[str]:
    if not check["ok"]:
        return str(check.get("help") or check["problem"]["detail"]).splitlines()
    odds = ", ".join(f"{spaced(it['outcome'])} {it['ppm'] / 10_000:.0f}%" for it in check.get("odds", ()))
    told = [it["text"] for it in check["working"]] + [f"Costs {it['text']}." for it in check["costs"]]
    return [
        f"Read as: {check.get('line')}",
        *told,
        f"{'Roughly' if check.get('margin_ppm') else 'Odds'}: {odds}." if odds else "No odds can be given.",
    ]


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(printable(line))
