"""Compiles the translations, makes the web fonts, and puts the site's assets into the wheel."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import polib
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Each typeface's file in its package, and the weights that the site uses.
FONTS: dict[str, tuple[str, dict[str, Any]]] = {
    "figtree": ("Figtree[wght].ttf", {"wght": (400, 800)}),
    "literata": ("Literata[opsz,wght].ttf", {"wght": 600, "opsz": 24}),
}
# Latin letters and punctuation. A name in another script falls back on the system's font.
CHARACTERS = subset.parse_unicodes("20-7E,A0-17F,218-21B,2013-2026,2039,203A,20AC,2212,2248")


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "locale").rglob("*.po"):
            polib.pofile(catalogue).save_as_mofile(catalogue.with_suffix(".mo"))
        for name in FONTS:
            make_web_font(name, Path(self.root, "static", "fonts"))
        # An editable install reads the checkout: a copy would hide later edits.
        if version != "editable":
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][folder] = f"blackjack_site/{folder}"


def make_web_font(name: str, folder: Path) -> None:
    """Writes a small subset of the typeface, with its licence beside it."""
    package, (file, axes) = files(f"fontpkg_{name}"), FONTS[name]
    with (package / "files" / file).open("rb") as source:
        font = TTFont(source, lazy=False, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern", "tnum"], hinting=False))
    cutter.populate(unicodes=CHARACTERS)
    cutter.subset(font)
    font = instantiateVariableFont(font, axes)
    font.flavor = "woff2"
    folder.mkdir(exist_ok=True)
    font.save(folder / f"{name}.woff2")
    (folder / f"{name}-licence.txt").write_bytes((package / "LICENSE").read_bytes())
