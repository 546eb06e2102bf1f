"""What the environment says. docs/operations.md lists it."""

import os
import re
import secrets
from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

_ORIGIN = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?")


class SetupError(Exception):
    """The service cannot start as it is set up. The message says what to change."""


class Settings(NamedTuple):
    database: str
    redis: str | None = None
    admin_key: str | None = None
    public_url: str | None = None
    rate_limit: int = 100
    cors_origins: tuple[str, ...] = ("*",)
    frame_origins: tuple[str, ...] = ()
    cache_runs: int = 2000
    ping_seconds: int = 15
    host_quota_mb: int = 0
    webhook_allow: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def read(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        def text(name: str) -> str | None:
            return env.get(f"SHADOWLOG_{name}", "").strip() or None

        def number(name: str, least: int) -> int:
            value = text(name) or str(cls._field_defaults[name.lower()])
            if not (value.isascii() and value.isdigit() and least <= int(value) <= 10**9):
                raise SetupError(f"SHADOWLOG_{name} must be a whole number from {least} up, not {value!r}.")
            return int(value)

        database = text("DATABASE") or str(user_data_path("shadowlog") / "shadowlog.db")
        if "://" in database and not is_postgres(database):
            raise SetupError("SHADOWLOG_DATABASE must be the path of a SQLite file, or a postgresql:// URL.")
        redis = text("REDIS")
        if redis and not redis.startswith(("redis://", "rediss://", "unix://")):
            raise SetupError("SHADOWLOG_REDIS must be a redis://, rediss:// or unix:// URL.")
        if redis and "@" in re.sub("^[a-z]+://[^/?#]*", "", redis):
            raise SetupError("SHADOWLOG_REDIS cannot be read. Percent-encode any /, ? or # in its password.")
        origins = (origin.strip().rstrip("/") for origin in (text("CORS_ORIGINS") or "*").split(","))
        framers = tuple(it.strip().rstrip("/").lower() for it in (text("FRAME_ORIGINS") or "").split(",") if it.strip())
        if wrong := [it for it in framers if not _ORIGIN.fullmatch(it)]:
            raise SetupError(f"SHADOWLOG_FRAME_ORIGINS must list origins like https://vtt.example, not {wrong[0]!r}.")
        try:
            networks = tuple(ip_network(it.strip()) for it in (text("WEBHOOK_ALLOW") or "").split(",") if it.strip())
        except ValueError as error:
            raise SetupError(f"SHADOWLOG_WEBHOOK_ALLOW must list networks such as 127.0.0.1/32: {error}.") from None
        public_url = (text("PUBLIC_URL") or "").rstrip("/") or None
        if public_url and not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", public_url):
            raise SetupError(f"SHADOWLOG_PUBLIC_URL must be an address like https://play.example, not {public_url!r}.")
        return cls(
            public_url=public_url,
            webhook_allow=networks,
            database=database,
            redis=redis,
            admin_key=text("ADMIN_KEY"),
            rate_limit=number("RATE_LIMIT", 0),
            cors_origins=tuple(origins),
            frame_origins=framers,
            cache_runs=number("CACHE_RUNS", 1),
            host_quota_mb=number("HOST_QUOTA_MB", 0),
            ping_seconds=number("PING_SECONDS", 1),
        )

    @property
    def key_file(self) -> Path:
        folder = user_data_path("shadowlog") if is_postgres(self.database) else Path(self.database).expanduser().parent
        return folder / "admin.key"

    def settled_admin_key(self) -> str:
        """The key from the environment, or else the one beside the data, which is made if there is none."""
        if self.admin_key:
            return self.admin_key
        try:
            if not self.key_file.exists():
                self._make_key_file()
            key = self.key_file.read_text().strip()
        except OSError as error:
            raise SetupError(f"Cannot keep the admin key in {self.key_file}: {error.strerror}.") from None
        if not key:
            raise SetupError(f"{self.key_file} is empty. Delete it, and a new admin key will be made.")
        return key

    def _make_key_file(self) -> None:
        self.key_file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = self.key_file.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(f"admin_{secrets.token_hex(24)}\n")
        try:
            self.key_file.hardlink_to(draft)  # Whole or not at all, should two processes start at once.
        except FileExistsError:
            pass
        except OSError:  # A file system without hard links.
            draft.replace(self.key_file)
        draft.unlink(missing_ok=True)


def is_postgres(database: str) -> bool:
    return database.startswith(("postgresql://", "postgres://"))
