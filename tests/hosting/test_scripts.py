import re

from django.conf import settings


def test_no_script_imports_another_which_would_come_without_its_version():
    scripts = list((settings.ASSETS_DIR / "static/js").glob("*.js"))
    assert scripts
    imports = re.compile(r"^\s*import\b|\bimport\(", re.MULTILINE)
    assert [path.name for path in scripts if imports.search(path.read_text())] == []


def test_each_user_select_has_the_prefix_that_webkit_needs():
    styles = "".join(path.read_text() for path in (settings.ASSETS_DIR / "static").rglob("*.css"))
    assert styles.count(" user-select:") == styles.count(" -webkit-user-select:") > 0
