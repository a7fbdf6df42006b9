"""scripts/check_translations.py, which `make lint` runs, on a tiny project."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/check_translations.py"
PYTHON = """\
from django.utils.translation import gettext as _, gettext as say, ngettext
_("Good"), _("Empty"), _("Fuzzy"), _("New in Python"), ngettext("Card", "Cards", 2)
say("Renamed")
_(f"Hello {name}")
"""
CATALOGUE = """\
msgid "Good"
msgstr "Gut"

msgid "Empty"
msgstr ""

#, fuzzy
msgid "Fuzzy"
msgstr "Unklar"

msgid "Card"
msgid_plural "Cards"
msgstr[0] "Karte"
msgstr[1] ""

msgid "Unused"
msgstr "Unbenutzt"
"""


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_it_names_each_text_that_would_stay_english(tmp_path):
    for name, content in {
        "tables/words.py": PYTHON,
        "blackjack_site/inner.py": """f"{a} {_('Inside')}"\n""",
        "templates/page.html": '{% translate "New in a template" %}',
        "locale/de/LC_MESSAGES/django.po": CATALOGUE,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(content)
    result = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True)
    assert result.returncode == 1
    assert "Good" not in result.stderr
    for words in [
        "'Inside'",  # Missed by an older gettext, and found by a newer one.
        "words.py:3: makemessages misses 'Renamed'",
        "words.py:4: makemessages misses",
        "lacks 'New in Python'",
        "lacks 'New in a template'",
        "has 'Unused'",
        "'Empty' is not translated",
        "'Card', 'Cards' is not translated",
        "'Fuzzy' is fuzzy",
    ]:
        assert words in result.stderr
