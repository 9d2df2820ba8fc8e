import re

from django.contrib.sessions.models import Session

from disclosure.models import Key
from tests.admin.browser import Browser
from tests.client import Api

KEY = "disclosure.Key"


def key_on(page):
    return re.search(r"wt_[\w-]+", page.text)[0]


def test_a_grant_holds_from_its_addition_to_its_deletion(root, owner):
    owner.fact("address", "4 Oak Road", valid_from="2020")
    courier = owner.new_requester("courier")
    add = root.open("disclosure.Grant", "add")
    assert add.submit(audience="owner", classification="contact").errors.keys() == {"audience"}

    page = add.submit(audience="courier", classification="contact")
    assert courier.answer("address") == ["4 Oak Road"]
    assert courier.answer("address", at="2021") == "refused"
    page = page.submit(history=True)
    assert courier.answer("address", at="2021") == ["4 Oak Road"]
    page.click("Delete grant").submit()
    assert courier.answer("address") == "refused"


def test_a_requester_loses_its_write_tier_and_then_its_keys(root, owner):
    bot = owner.new_requester("bot", audience="owner", write_tier=5)
    page = root.row("disclosure.Requester", "bot")
    assert page.submit(write_tier=0).errors.keys() == {"write_tier"}
    page.submit(write_tier="")
    bot.fact("address", "4 Oak Road", status=403)
    page.click("Delete requester").submit()
    bot.resolve("address", status=401)


def test_a_key_is_shown_once_and_works_until_it_is_revoked(root, caplog):
    requester = root.open("disclosure.Requester", "add").submit(id="bot", audience="owner")
    shown = requester.click("Keys").click("Add key").submit()
    bot = Api(key_on(shown), "ann")
    assert bot.answer("address") == "unknown"
    assert "no-store" in shown.response["Cache-Control"]

    row = Key.objects.get(requester__public_id="bot")
    page = root.row(KEY, row.id)
    sessions = [session.get_decoded() for session in Session.objects.all()]
    elsewhere = f"{page.html} {root.open(KEY).html} {sessions} {caplog.text}"
    assert bot.key not in elsewhere
    assert "digest" not in elsewhere.lower()
    assert "messages" not in shown.response.cookies

    assert "Revoke key" not in page.click("Revoke key").submit().links
    bot.resolve("address", status=401)


def test_a_key_needs_a_requester_of_its_dimension(root, operator):
    operator.new_dimension("bob").new_requester("hr")
    assert root.open(KEY, "add").submit(dimension="ann", requester="hr").errors.keys() == {"requester"}


def test_only_a_superuser_creates_and_revokes_operator_keys(root, owner):
    staff = Browser("staff", "add_key", "change_key")
    assert staff.open(KEY, "add-operator").status == 403
    operator = Api(key_on(root.open(KEY).click("Add operator key").submit()), "ann")
    key_id = Key.objects.latest("created_at").id

    assert staff.row(KEY, key_id, "revoke").status == 403
    assert operator.answer("address") == "unknown"
    root.row(KEY, key_id, "revoke").submit()
    operator.resolve("address", status=401)
