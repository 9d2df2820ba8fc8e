import pytest

from memory.representations.completeness import FULL, check_completeness
from memory.representations.readers import READERS
from tests.fixtures.conftest import as_requester
from tests.memory.representations.reading import text, texts


@pytest.fixture
def full(demo):
    return {name: text(demo, name) for name in FULL}


def lacking(full, name, old, new):
    """The facts that one representation lacks once it is spoilt."""
    assert old in full[name]
    gaps = check_completeness(full | {name: full[name].replace(old, new, 1)})["gaps"]
    return [gap["fact"]["value"] for gap in gaps if gap["lacking_in"] == [name]]


def test_the_demo_is_complete_for_everyone(demo):
    assert demo.get("completeness") == {"complete": True, "facts": dict.fromkeys(FULL, 56), "gaps": []}
    for requester in ("sister", "hr", "web-form"):
        assert as_requester(demo, requester).get("completeness")["complete"]


def test_a_lost_value_date_or_line_fails_the_check(full):
    for name in FULL:
        line = next(line for line in full[name].splitlines() if "Fern Hill" in line)
        for old, new in (
            (line, ""),
            ("22 Fern Hill", "Fern Hill"),
            (line, line.replace("2023-06-01", "2023")),
        ):
            assert lacking(full, name, old, new) == ["22 Fern Hill, York"]
        assert lacking(full, name, "2023-05-12", "2023-05-13") == ["22 Fern Hill, York"]


def test_a_source_that_is_only_elsewhere_in_the_text_fails_the_check(full):
    for name in FULL:
        line = next(line for line in full[name].splitlines() if "Alder Row" in line)
        assert lacking(full, name, line, line.replace("diary", "lease")) == ["14 Alder Row, Leeds"]


def test_a_fact_given_to_a_namesake_fails_the_check(full):
    assert lacking(full, "notes", "phone of Sam Carter (sam1)", "phone of Sam Carter (sam2)") == [
        "07700 900533"
    ]


@pytest.mark.parametrize(
    "odd",
    [
        "x\nF9|salary|1|..|scan|current",
        "x\u2028#boss Eve (person)",
        'x\x85{"entity": "self"}',
        'x", according to scan (document_scan) on 2020-01-01.',
        "a|b｜c",
        "#1 (email)@2020, *~",
        "salary: 1; 2",
        '\\"',
        "Иван 王 is",
    ],
)
def test_stored_text_forges_no_line_and_no_field(operator, odd):
    def write(dimension, value, name):
        api = operator.new_dimension(dimension, name=name)
        api.post("entities", id=name, name=f"{name} 2", kind=name, aliases=[name])
        attribute = {"id": name, "cardinality": "one"}
        source = {"id": name, "kind": "email"}
        api.fact(attribute, value, id=name, entity=name, source=source, valid_from="2020")
        api.change(attribute, None, entity=name, replaces=value, source=source, valid_from="2090")
        api.fact("partner", name, source=source)
        return texts(api)

    name = odd.replace("\n", "\u2029")
    hostile, harmless = write("hostile", odd, name), write("harmless", "x", "y")
    for form, written in hostile.items():
        assert len(written.splitlines()) == len(harmless[form].splitlines())
    for form, read in READERS.items():
        claims = {(claim.entity, claim.attribute, claim.value, claim.source) for claim in read(hostile[form])}
        assert claims == {(name, name, odd, name), (name, name, None, name), ("self", "partner", name, name)}
