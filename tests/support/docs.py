import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def samples(page, language):
    """The code blocks of a page that are in one language."""
    return re.findall(
        rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
