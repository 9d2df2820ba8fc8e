"""Which fact wins where facts disagree."""

import pytest


def verdict(api, attribute, **parameters):
    reply = api.resolve(attribute, **parameters)
    values = [[fact["value"] for fact in reply[part]] for part in ("facts", "conflicts")]
    return *values, reply["rule"] and reply["rule"]["clause"]


def test_a_passport_beats_a_later_email_and_the_conflict_is_shown(owner):
    passport = {"id": "passport", "kind": "document_scan"}
    owner.fact("date_of_birth", "1988-04-12", source=passport, recorded_at="2019")
    lost = owner.fact("date_of_birth", "1988-12-04", kind="email")
    reply = owner.resolve("date_of_birth")
    assert lost["resolution"] == reply
    assert reply["facts"][0]["source"] == {"id": "passport", "kind": "document_scan", "tier": 1}
    assert reply["rule"] == {"policy": "CP-01", "clause": "tier"}
    assert verdict(owner, "date_of_birth") == (["1988-04-12"], ["1988-12-04"], "tier")


def test_there_is_no_conflict_before_the_rival_starts(owner):
    owner.fact("height", "171 cm", kind="device_sync", valid_from="2016")
    owner.fact("height", "174 cm", valid_from="2020")
    assert verdict(owner, "height", at="2019") == (["171 cm"], [], None)
    assert verdict(owner, "height", at="2020") == (["171 cm"], ["174 cm"], "tier")


def test_within_a_tier_the_later_record_wins_even_if_it_starts_earlier(owner):
    owner.fact("dentist", "Dr Rao", valid_from="2015", recorded_at="2023-03-02")
    owner.fact("dentist", "Dr Fox", valid_from="2021", recorded_at="2023-03-01")
    assert verdict(owner, "dentist") == (["Dr Rao"], ["Dr Fox"], "recency")


def test_of_facts_recorded_together_the_later_start_wins(owner):
    banks = [("Triodos", "2020"), ("Ulster", "2014")]
    owner.post("facts/batch", facts=[{"attribute": "bank", "value": v, "valid_from": t} for v, t in banks])
    assert verdict(owner, "bank", at="2019") == (["Ulster"], [], None)
    assert verdict(owner, "bank") == (["Triodos"], ["Ulster"], "start")


def test_a_full_tie_is_unresolved_until_something_breaks_it(owner):
    owner.post("facts/batch", facts=[{"attribute": "weight", "value": v} for v in ("70 kg", "71 kg")])
    assert owner.answer("weight") == "unresolved"
    assert verdict(owner, "weight") == ([], ["70 kg", "71 kg"], None)
    owner.fact("weight", "71 kg")
    assert verdict(owner, "weight") == (["71 kg"], ["70 kg"], "recency")


@pytest.mark.parametrize("spelling", ["  7 grosse\tSTRASSE ", "７ Große Straße", "7\u00a0Große Straße"])
def test_spellings_of_one_value_agree(owner, spelling):
    owner.fact("address", "7 Große Straße", kind="document_scan")
    owner.fact("address", spelling, kind="email")
    assert verdict(owner, "address") == (["7 Große Straße"], [], None)


def test_many_values_stand_together_and_each_is_returned_once(owner):
    owner.fact("role", "engineer", kind="document_scan", valid_from="2018")
    owner.fact("role", "fire warden", valid_from="2022")
    owner.fact("role", "Engineer", valid_from="2023")
    assert verdict(owner, "role") == (["engineer", "fire warden"], [], None)


@pytest.mark.parametrize(
    ("policy", "winner", "clause"),
    [("CP-01", "Recent", "recency"), ("latest-start", "Late", "start"), ("naive-recency", "Weak", "recency")],
)
def test_a_dimension_chooses_its_policy(owner, policy, winner, clause):
    owner.fact("bank", "Late", kind="email", valid_from="2020", recorded_at="2021")
    owner.fact("bank", "Recent", kind="email", valid_from="2010", recorded_at="2022")
    owner.fact("bank", "Weak", kind="assistant", valid_from="2005", recorded_at="2023")
    owner.patch("", policy=policy)
    assert owner.answer("bank") == [winner]
    assert owner.resolve("bank")["rule"] == {"policy": policy, "clause": clause}


def test_known_at_rewinds_facts_tiers_and_policy(owner):
    def now():
        return owner.fact("hobby", f"marker {len(moments)}")["recorded_at"]

    moments = []
    moments.append(now())
    owner.fact("bank", "Ulster", source={"id": "letter", "kind": "email"}, valid_from="2010")
    moments.append(now())
    note = owner.fact("bank", "Triodos", valid_from="2010")
    owner.patch("/api/v1/source-kinds/email", tier=5)
    moments.append(now())
    owner.patch("sources/letter", kind="device_sync")
    moments.append(now())
    owner.patch("", policy="naive-recency")
    moments.append(now())
    owner.patch(f"facts/{note['id']}", value="Monzo")
    answers = [owner.answer("bank", known_at=moment) for moment in moments]
    assert answers == ["unknown", ["Ulster"], ["Triodos"], ["Ulster"], ["Triodos"]]
    assert owner.answer("bank") == ["Monzo"]
