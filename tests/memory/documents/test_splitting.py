from hypothesis import given, settings
from hypothesis import strategies as st

from memory.documents.splitting import LONGEST, split_document


def texts(text):
    return [piece.text for piece in split_document(text, None)]


@settings(derandomize=True, max_examples=50)
@given(
    st.lists(st.sampled_from(["word ", "End. ", "\n\n", "x" * 500, "猫。", " " * 900, "\r\n"]), max_size=60)
)
def test_passages_are_short_and_lose_nothing_but_spaces(parts):
    text = "".join(parts)
    assert all(0 < len(passage) <= LONGEST and passage in text for passage in texts(text))
    assert "".join("".join(texts(text)).split()) == "".join(text.split())


def test_a_long_text_is_cut_between_sentences():
    passages = texts("Dr. Lee paid 4.2 million for it. " * 70)
    assert len(passages) == 3
    assert all(passage.startswith("Dr. Lee") and passage.endswith("it.") for passage in passages)


def test_a_heading_stays_with_its_paragraph():
    paragraph = ("It rained all day. " * 8).strip()
    sections = [f"Monday\n\n{paragraph}", f"Tuesday\n\n{paragraph}"]
    assert texts("\n\n".join(sections)) == sections
