import re
import subprocess
import sys

import pytest

from disclosure.access import owner_access
from memory.imports.archive_writer import write_archive
from memory.representations.rendering import NAMES
from tests.client import Api
from tests.fixtures.conftest import as_requester
from tests.memory.imports.conftest import run
from tests.memory.representations.reading import overlay, text, texts

DATE = re.compile(r"\d{4}-\d\d")
FACT_ID = re.compile(r"\b[FCT]\d\d?\b")


def test_compact_is_under_4664_characters_and_half_of_dimension(demo):
    compact, dimension = text(demo, "compact"), text(demo, "dimension")
    assert len(compact) < 4664
    assert len(compact) < len(dimension) / 2


def test_notes_are_chronological_and_have_no_fact_ids_or_policy(demo):
    notes = text(demo, "notes")
    years = re.findall(r"^From (\d{4})", notes, re.MULTILINE)
    assert len(years) == 52 and years == sorted(years)
    assert not FACT_ID.search(notes) and "CP-01" not in notes and "tier" not in notes


def test_the_profile_and_flat_fall_for_the_latest_source(demo):
    notes, flat = text(demo, "notes"), text(demo, "flat")
    summary = text(demo, "notes-profile").removeprefix(notes)
    for naive in (summary, flat):
        assert "\naddress: 7 Quay Lane, Bristol\n" in naive
        assert "Fern Hill" not in naive and "passport" not in naive
    assert DATE.findall(flat) == ["1990-11"]
    assert not FACT_ID.search(flat) and "sam1" not in flat


def test_flat_keeps_namesakes_apart(demo):
    flat = text(demo, "flat")
    assert "\nmanager: Sam Carter (1)\n" in flat
    assert "\nSam Carter (2)\nphone: 07700 900648\nrelationship: neighbour\n" in flat


def test_each_ablation_lacks_its_own_fields_and_no_other(demo):
    def has(name):
        written = text(demo, name)
        return [
            word for word in ("CP-01", "tier", "lease", "valid_from", "2023-06-01", "F3") if word in written
        ]

    assert has("dimension") == ["CP-01", "tier", "lease", "valid_from", "2023-06-01", "F3"]
    assert has("no-provenance") == ["valid_from", "2023-06-01", "F3"]
    assert has("no-intervals") == ["CP-01", "tier", "lease", "F3"]


@pytest.mark.parametrize("requester", [None, "sister", "web-form"])
def test_vercy_passes_the_overlay_at_level_3(demo, requester, tmp_path):
    file = tmp_path / "overlay.jsonl"
    file.write_text(text(as_requester(demo, requester) if requester else demo, "overlay"), encoding="utf-8")
    command = [sys.executable, "-m", "vercy", "check", file, "--policy", "--min-level", "3"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_the_overlay_says_what_a_change_supersedes_and_marks_an_open_start(demo):
    records = overlay(demo)
    assert (records["F3"]["supersedes"], records["F2"]["valid_to"]) == ("F2", "2023-05-31")
    assert records["F20"]["valid_from"] == "0001-01-01"


def test_an_archive_loaded_under_another_id_gives_the_same_text(demo, tmp_path):
    demo.fact("hobby", "rowing", kind="email")
    file = tmp_path / "demo.jsonl"
    file.write_text("\n".join(write_archive(owner_access("demo", actor="test"))), encoding="utf-8")
    run("load", str(file), "--dimension", "copy")
    assert texts(Api(demo.key, "copy")) == texts(demo)


def test_the_order_of_arrival_leaves_no_trace(operator):
    def fact(id, value, source):
        cited = {"id": source, "kind": "email"}
        return {"id": id, "attribute": "phone", "value": value, "source": cited, "recorded_at": "2020-01-02"}

    older = fact("c", "2", "x") | {"recorded_at": "2020-01-01"}
    facts = [
        fact("a", "one", "x"),
        fact("b", "ONE", "y"),
        older,
        fact("d", "3", "z") | {"attribute": "email"},
    ]
    first, second = operator.new_dimension("first"), operator.new_dimension("second")
    first.post("facts/batch", facts=facts)
    second.post("facts/batch", facts=facts[::-1])
    assert texts(first) == texts(second)


def test_an_empty_dimension_reads_as_its_subject_alone(owner):
    assert text(owner, "flat") == "Ann Lee\n"
    assert text(owner, "notes").splitlines()[1:] == ["Ann Lee (self) is a person.", ""]
    assert list(overlay(owner)) == ["policy:CP-01"]
    assert owner.get("completeness")["complete"]


def test_only_the_three_ablations_are_labelled(owner):
    labelled = [name for name in NAMES if "Whentrue-Ablation" in owner.send("get", f"representations/{name}")]
    listed = [each["name"] for each in owner.list("representations") if each["ablation"]]
    assert labelled == listed == ["flat", "no-provenance", "no-intervals"]


def test_the_etag_holds_until_a_fact_is_written(owner):
    def ask(etag):
        return owner.send("get", "representations/compact", headers={"If-None-Match": etag})

    etag = ask('"none"')["ETag"]
    assert (ask(etag).status_code, ask(etag).content, ask(etag)["ETag"]) == (304, b"", etag)
    owner.fact("phone", "07700 900001")
    assert ask(etag).status_code == 200


def test_an_unknown_name_is_answered_with_the_names(owner):
    assert owner.get("representations/prose", status=404)["names"] == list(NAMES)
    assert owner.get("representations/notes", at="soon", status=422)["field"] == "at"
