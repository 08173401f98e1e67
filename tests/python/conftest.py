"""Other people's clients, against the programs that `cargo build` has made."""

import json
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]
PROGRAMS = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute() / "debug"
STUDIO, RUNTIME = str(PROGRAMS / "arena-studio"), str(PROGRAMS / "arena-runtime")


def studio(*arguments, given=None):
    done = subprocess.run([STUDIO, *map(str, arguments), "--json"], input=given, capture_output=True, check=True, text=True)
    return json.loads(done.stdout)


def schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.json").read_text())


@pytest.fixture
def starter(tmp_path):
    studio("new", tmp_path / "p.arena")
    return tmp_path / "p.arena"
