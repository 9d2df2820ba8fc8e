import pytest

from core.words import terms, tokenize


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("my sister’s PHONES", "sister phone"),
        ("Ёлки", "елка"),
        ("vt-firmware", "VT_firmware"),
        ("1,000 cafés", "1000 cafe\u0301"),
        ("ｗｅｎｔ", "going"),
        ("it's what they didn't do", ""),
    ],
)
def test_forms_of_a_word_have_one_term(one, other):
    assert terms(one) == terms(other)


def test_numbers_and_near_names_stay_apart():
    assert terms("Room 101, 4.2 Tigran Iran") == ["room", "101", "4.2", "tigran", "iran"]


def test_a_token_knows_its_place_in_the_text_as_written():
    text = "Straße, Ann's 北京"
    assert [(token.text, text[token.start : token.end]) for token in tokenize(text)] == [
        ("strasse", "Straße"),
        ("ann", "Ann's"),
        ("北", "北"),
        ("北京", "北京"),
        ("京", "京"),
    ]


def test_a_term_is_short_enough_to_index():
    assert len(terms("x" * 10_000)[0]) == 64
