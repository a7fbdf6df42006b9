from tables.management.startup import warn_of_another_secret


def test_a_secret_that_opens_no_login_is_warned_of(owner, settings, capsys):
    warn_of_another_secret()
    assert capsys.readouterr().err == ""
    settings.SECRET_KEY = "another"
    warn_of_another_secret()
    assert "another secret" in capsys.readouterr().err
