"""Compiles the translations without gettext, and puts the site's assets into the wheel."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "locale").rglob("*.po"):
            polib.pofile(catalogue).save_as_mofile(catalogue.with_suffix(".mo"))
        # An editable install reads the checkout: a copy would hide later edits.
        if version != "editable":
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][folder] = f"blackjack_site/{folder}"
