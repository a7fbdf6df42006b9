import json
from pathlib import Path


def reference(name):
    return json.loads((Path(__file__).parent.parent / "data" / name).read_text("utf-8"))
