from tests.memory.documents.finding import found


def test_a_document_is_added_edited_reverted_and_erased(root, owner):
    page = root.open("documents.Document", "add").submit(id="note", title="Kayak", text="Bring it on Friday.")
    assert "Bring it on Friday." in page.text
    assert page.submit(written_at="2999").errors.keys() == {"written_at"}

    page = page.submit(title="Canoe")
    assert (found(owner, "kayak"), found(owner, "canoe")) == ([], ["Bring it on Friday."])
    page.version(1).submit()
    assert found(owner, "kayak") == ["Bring it on Friday."]

    root.row("documents.Document", "note", "delete").submit()
    assert (owner.list("documents"), found(owner, "kayak")) == ([], [])
