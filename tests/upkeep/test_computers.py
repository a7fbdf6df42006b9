"""Computer players through a backup and a restore."""

import shutil


def test_their_rounds_are_restored_and_their_table_plays_on(
    migrated_folder, site_in, unused_site, tmp_path
):
    site = unused_site
    source = site_in(shutil.copytree(migrated_folder, tmp_path / "source"))
    source.do("play_with_computers")
    source.run("backup", tmp_path / "file")
    # So a restore needs no --replace. The process counts as a server until it ends.
    assert site.in_processes().do("store_a_computer") is False
    site.run("restore", tmp_path / "file")
    assert site.do("play_with_computers") == {"computers": 6, "played out": 14, "void": 7}
    assert "No faults" in site.run("audit")
