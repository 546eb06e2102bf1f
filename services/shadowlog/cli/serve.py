"""Starting the server."""

import asyncio
import os
import signal
import socket
import sys

import click

from shadowlog.settings import Settings, SetupError, is_postgres
from shadowlog.text import printable


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64), help="More needs PostgreSQL.")
@click.option("--demo", is_flag=True, help="Add a played run of each rule set, if there is none yet.")
@click.option("--room", is_flag=True, help="Let phones on this network in, and put its address in invitations.")
def serve(host: str, port: int, workers: int, demo: bool, room: bool) -> None:
    """Serve the API and the console. SHADOWLOG_DATABASE says where the data is kept."""
    import uvicorn  # Here, like the other heavy imports, so that `verify` starts quickly.

    from shadowlog.logs import log_as_json

    if room:
        address = _address_in_the_room() if host == "127.0.0.1" else host
        host = "0.0.0.0" if host == "127.0.0.1" else host
        os.environ.setdefault("SHADOWLOG_PUBLIC_URL", f"http://{f'[{address}]' if ':' in address else address}:{port}")
    settings = Settings.read()
    if workers > 1 and not is_postgres(settings.database):
        raise SetupError("More than one worker needs PostgreSQL. Set SHADOWLOG_DATABASE to a postgresql:// URL.")
    _require_free(host, port)
    log_as_json()
    demos = asyncio.run(_prepare(settings, demo))

    # For a stop that comes before Uvicorn listens for one, and for the signal that it raises again after a clean stop.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    url = f"http://{f'[{host}]' if ':' in host else host.replace('0.0.0.0', '127.0.0.1')}:{port}"
    # A key that the operator set is theirs to keep out of logs.
    key = None if settings.admin_key else settings.settled_admin_key()
    lines = [f"Console    {url}/" + (f"#key={key}" if key else ""), f"API docs   {url}/docs"]
    lines += [f"Players    {settings.public_url}/"] if settings.public_url else []
    lines += [f"Admin key  {key} (kept in {settings.key_file})"] if key else []
    click.echo("\n".join(map(printable, (*lines, *demos))))

    uvicorn.run(
        "shadowlog.api.app:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=130,  # Longer than Caddy's two minutes, so that the proxy is the one to hang up.
        timeout_graceful_shutdown=5,
    )


def _address_in_the_room() -> str:
    """That of the default route. Connecting a UDP socket only looks the route up, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise SetupError("This machine is on no network. Join one, or give its address with --host.") from None
        return str(probe.getsockname()[0])


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise SetupError(f"Cannot listen on {host} port {port}: {error.strerror}. Try --port.") from None


async def _prepare(settings: Settings, demo: bool) -> list[str]:
    """What must happen once, before any worker starts."""
    from shadowlog.application.demo import play_demo
    from shadowlog.application.startup import opened
    from shadowlog.registry import installed_rulesets

    async with opened(settings._replace(redis=None), installed_rulesets()) as services:
        for notice in services.notices:
            click.echo(notice)
        toured = [rules for rules in services.rulesets.values() if demo and rules.tour]
        played = {rules.id: await play_demo(services, rules) for rules in toured}
        return [f"Demo run   {run} ({id})" for id, run in played.items() if run]


@click.command("admin-key")
def admin_key() -> None:
    """Print the admin key that `serve` uses."""
    click.echo(Settings.read().settled_admin_key())
