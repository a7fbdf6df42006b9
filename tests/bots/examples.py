"""The examples of docs/bots.md."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "bots.md"


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE.read_text(), re.DOTALL)
