"""From bytes to the XML of a Shadowrun 4 character, or a refusal that names the cause."""

import json
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from shadowlog_domain.kit import Refusal

# A well-equipped character has about 10,000. The tree takes far more memory than its text.
MAX_MARKUP = 500_000

_DECLARED_CODE_PAGE = re.compile(rb"""encoding=["'](windows-125[0-8]|iso-8859-(?:[1-9]|15))["']""", re.IGNORECASE)
# XML forbids these, but .NET writes them when they are pasted into a note.
_CONTROL_CHARACTER = re.compile(r"&#x(?:[0-8BCEF]|1[0-9A-F]);|[\x00-\x08\x0b\x0c\x0e-\x1f]")
_NAMESPACE = re.compile(r"xmlns:?")
_ONLY_IN_FIFTH_EDITION = ("newskills", "prioritymetatype", "limitmodifiers")
# Chummer 5 packs a .chum5lz with bare LZMA, whose header starts so. No other edition compresses its files.
_LZMA = b"\x5d\x00\x00"
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!")


def parse(data: bytes) -> Element:
    if data.startswith(_LZMA):
        detail = (
            "This is a compressed Chummer 5 file (.chum5lz), for Shadowrun 5. Only Shadowrun 4 files can be imported."
        )
        raise Refusal("invalid", detail)
    if data.startswith(_ARCHIVES):
        raise Refusal("invalid", "This is a compressed archive. Unpack it, and send the .chum file that is in it.")
    root = _xml(_text(data))
    if root.tag == "characters":
        raise Refusal("invalid", "This is a sheet that Chummer printed or exported. Send the saved .chum file.")
    if root.tag != "character":
        raise Refusal("invalid", f"This is not a Chummer character: its XML starts with <{root.tag[:40]}>.")
    edition = (root.findtext("gameedition") or "").strip()
    if edition.upper() == "SR5" or (not edition and any(root.find(tag) is not None for tag in _ONLY_IN_FIFTH_EDITION)):
        raise Refusal("invalid", "This is a Shadowrun 5 character. Only Shadowrun 4 files can be imported.")
    if edition and not edition.upper().startswith("SR4"):
        raise Refusal("invalid", f"This character is for {edition[:40]!r}. Only Shadowrun 4 files can be imported.")
    return root


def _text(data: bytes) -> str:
    # The bytes are believed before the declaration, which still says UTF-16 after an editor saves as UTF-8.
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8" and (declared := _DECLARED_CODE_PAGE.search(data[:200])):
        encoding = declared[1].decode()
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        detail = (
            f"The file is not {encoding.removesuffix('-sig').upper()} text (at byte {error.start:,}). "
            "Send the .chum file as Chummer saved it, or save it as UTF-8."
        )
        raise Refusal("invalid", detail) from None


def _xml(text: str) -> Element:
    text = _CONTROL_CHARACTER.sub(" ", text).lstrip("\N{ZERO WIDTH NO-BREAK SPACE} \t\r\n")
    if not text:
        raise Refusal("invalid", "The file is empty. Send a .chum file as the body of the request.")
    if not text.startswith("<"):
        raise Refusal("invalid", "The file is not XML. Send a .chum file, as it is, as the body of the request.")
    if text.count("<") + text.count("=") > MAX_MARKUP:
        raise Refusal("invalid", f"The file has over {MAX_MARKUP:,} XML tags, far more than a character takes.")
    try:
        # Chummer uses no namespaces, and the parser would copy a long one into every tag's name.
        root: Element = ElementTree.fromstring(_NAMESPACE.sub("xmlns_", text), forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("invalid", "The file declares a DTD or XML entities, which Chummer never writes.") from None
    except ParseError as error:
        raise Refusal("invalid", f"The file is broken XML: {str(error)[:200]}.") from None
    return root
