"""Sites of a test's own, driven through real commands."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What manage.py does, without the garbage collector, which only slows a short process down.
COMMAND = "import gc; gc.disable(); from blackjack_site.cli import main; main(); gc.freeze()"
PATIENCE = 180  # seconds; only so that a hang ends as a failure


@dataclass
class Site:
    folder: Path
    url: str = ""
    settings: str = "blackjack_site.settings"

    def in_processes(self):
        """This site, with a process for every command. See in_process.py for the other kind."""
        return Site(self.folder, self.url, self.settings)

    def start(self, *arguments):
        ours = ("BLACKJACK_", "DJANGO_", "DATABASE_URL")
        environment = {name: v for name, v in os.environ.items() if not name.startswith(ours)}
        environment |= {
            "BLACKJACK_DATA_DIR": str(self.folder),
            "DJANGO_SETTINGS_MODULE": self.settings,
            **({"DATABASE_URL": self.url} if self.url else {}),
        }
        return subprocess.Popen(
            [sys.executable, "-c", COMMAND, *map(str, arguments)],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, status=0):
        return finish(self.start(*arguments), status)

    def refusal(self, *arguments, status=1):
        (line,) = self.run(*arguments, "-v0", status=status).splitlines()
        return line

    def begin(self, step, *arguments):
        """Run a function of `steps` inside this site."""
        call = f"import json, tests.upkeep.steps as s; print(json.dumps(s.{step}(*{arguments!r})))"
        return self.start("shell", "-v0", "-c", call)

    def do(self, step, *arguments):
        return json.loads(finish(self.begin(step, *arguments)).splitlines()[-1])


def finish(process, status=0):
    with process:
        try:
            output, _ = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert process.returncode == status, output
    return output
