"""The objects that Discord sends, with the fields that it always includes."""

APPLICATION, GUILD = "1100000000000000001", "1100000000000000002"
WHEN = "2026-01-01T00:00:00+00:00"
MANAGE_CHANNELS, VIEW_AND_SEND = 1 << 4, 1 << 10 | 1 << 11 | 1 << 38
EPHEMERAL = 64


def user(id, name):
    blank = dict.fromkeys(("avatar", "global_name", "primary_guild"))
    return blank | {"id": id, "username": name, "discriminator": "0", "public_flags": 0, "flags": 0}


BOT = user(APPLICATION, "Shadowlog") | {"bot": True}
ME = BOT | {"mfa_enabled": False, "locale": "en-US"}


def member(permissions):
    return {"roles": [], "flags": 0, "joined_at": WHEN, "deaf": False, "mute": False, "permissions": str(permissions)}


def application():
    nulls = ("icon", "type", "team", "interactions_endpoint_url", "role_connections_verification_url")
    counts = (f"approximate_{it}_count" for it in ("guild", "user_install", "user_authorization"))
    return (
        dict.fromkeys(nulls)
        | dict.fromkeys((*counts, "flags", "explicit_content_filter"), 0)
        | {"id": APPLICATION, "name": "Shadowlog", "description": "", "verify_key": "0", "flags_new": "0"}
        | {"bot_public": False, "bot_require_code_grant": False, "owner": user("1100000000000000003", "owner")}
        | {"redirect_uris": [], "eligible_oauth2_scopes": []}
    )


def command(id, sent):
    given = {name: value for name, value in sent.items() if name != "default_member_permissions"}
    permissions = sent.get("default_member_permissions")
    made = {"id": id, "application_id": APPLICATION, "version": id}
    return given | made | {"default_member_permissions": permissions and str(permissions)}


def direct_channel(id, recipient):
    return {"id": id, "type": 1, "flags": 0, "recipients": [recipient]}


def text_channel(id):
    return {"id": id, "type": 0, "guild_id": GUILD, "name": "table", "position": 0, "permission_overwrites": []}


def thread(id, state):
    metadata = {"archived": state.archived, "locked": state.locked, "auto_archive_duration": 1440}
    counts = {"message_count": 0, "member_count": 1, "total_message_sent": 0, "flags": 0}
    made = {"id": id, "type": 12 if state.private else 11, "guild_id": GUILD, "name": "table", "owner_id": "1"}
    return made | counts | {"parent_id": "2", "thread_metadata": metadata | {"archive_timestamp": WHEN}}


def message(id, channel, sent):
    empty = {name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")}
    off = dict.fromkeys(("pinned", "mention_everyone", "tts"), False)
    made = {"id": id, "channel_id": channel, "type": 0, "author": BOT, "timestamp": WHEN, "edited_timestamp": None}
    return empty | off | made | {"flags": sent.get("flags", 0), "components": []} | body_of(sent)


def body_of(sent):
    """Discord trims the content and numbers the components."""
    body = {"content": sent["content"].strip()}
    if "components" in sent:
        body["components"] = [
            row | {"id": 6 * i + 1, "components": [it | {"id": 6 * i + j} for j, it in enumerate(row["components"], 2)]}
            for i, row in enumerate(sent["components"])
        ]
    return body
