import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def verify(tmp_path, capsys):
    def run(data):
        file = tmp_path / "rounds.json"
        file.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        try:
            call_command("verify", file)
        except CommandError as error:
            return error.returncode, capsys.readouterr().out + str(error)
        return 0, capsys.readouterr().out

    return run
