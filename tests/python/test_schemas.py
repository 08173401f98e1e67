import json
import zipfile

import pytest
from conftest import schema, studio
from jsonschema import Draft202012Validator as Validator


def test_every_starter_record_passes_the_schema_that_it_names(starter, tmp_path):
    studio("unpack", starter, tmp_path / "git")
    files = [file for file in (tmp_path / "git").glob("*/**/*.json") if file.parent.name != "schemas"]
    assert len(files) > 400
    for file in files:
        record = json.loads(file.read_text())
        named = (file.parent / record["$schema"]).resolve()
        assert json.loads(named.read_text()) == schema(f"records/{named.stem}")
        Validator(schema(f"records/{named.stem}")).validate(record)


@pytest.mark.parametrize(
    "kind, name, change",
    [
        ("item", "Short bow", {"tier": 21}),
        ("item", "Short bow", {"teir": 2}),
        ("monster", "Wolf", {"health": 0}),
        ("arena", "Three Rivers Siege", {"overrides": {"mechanics.recall.channel": 45}}),
        ("marker", "Crossfire/Zone A", {"kind": {"type": "zone", "radius": -1}}),
        ("marker", "Crossfire/Spawn 1", {"team": 5}),
    ],
)
def test_a_value_out_of_range_is_rejected(starter, kind, name, change):
    record, validator = studio("get", starter, kind, name), Validator(schema(f"records/{kind}"))
    assert validator.is_valid(record) and not validator.is_valid(record | change)


def test_replies_and_the_manifest_pass_theirs(starter, tmp_path):
    bundle = tmp_path / "b.arenapack"
    Validator(schema("replies/publish")).validate(studio("publish", starter, "--out", bundle))
    Validator(schema("bundle/manifest")).validate(json.loads(zipfile.ZipFile(bundle).read("manifest.json")))
    Validator(schema("replies/result")).validate(studio("playtest", starter, "Crossfire Control"))
    Validator(schema("replies/summary")).validate(studio("lab", starter, "Crossfire Control", "--matches", 3))
