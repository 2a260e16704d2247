import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    """Work in a copy, so that no test can change what the release wrote."""
    skipped = shutil.ignore_patterns("test_*", "conftest.py", "__pycache__")
    shutil.copytree(Path(__file__).parent, tmp_path, ignore=skipped, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fd66452(released, cli, monkeypatch):
    """Work among that release's files. This comes after `cli`, which also changes folder."""
    monkeypatch.chdir("fd66452")


@pytest.fixture
def in_5043dbb(released, cli, monkeypatch):
    monkeypatch.chdir("5043dbb")
