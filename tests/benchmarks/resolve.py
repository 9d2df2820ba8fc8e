"""`/resolve` against an empty view, and long slots against short ones.

python -m tests.benchmarks.resolve [--dimensions N] [--home FOLDER]
"""

import argparse
import random
from datetime import date, timedelta

from tests.benchmarks.harness import Wire, installed, medians, report

ATTRIBUTES = [
    "address",
    "city",
    "country",
    "phone",
    "work_phone",
    "email",
    "work_email",
    "full_name",
    "employer",
    "job_title",
    "work_address",
    "employee_id",
    "salary",
    "bank",
    "bank_account",
    "rent",
    "doctor",
    "dentist",
    "weight",
    "diet",
]
KINDS = ("document_scan", "device_sync", "email", "own_note")
YEARS = (2012, 2015, 2018, 2021)
LONG = 10_000


def person(number):
    """100 statements: in each slot a fact, three changes, and a weaker rival of the last."""
    for position, attribute in enumerate(ATTRIBUTES):
        source = {"id": KINDS[position % 4], "kind": KINDS[position % 4]}
        for year in YEARS:
            value = f"{attribute} {number} {year}"
            dated = {"valid_from": f"{year}-03-01", "change": year > YEARS[0]}
            yield {"attribute": attribute, "value": value, "source": source, **dated}
        rival = {"id": "chat", "kind": "assistant"}
        yield {"attribute": attribute, "value": "hearsay", "valid_from": "2023", "source": rival}


def populate(count):
    from django.db import connection, transaction
    from django.utils import timezone

    from core.models import Dimension
    from disclosure.access import Caller, owner_access
    from disclosure.requesters import RequesterInput, create_requester
    from memory.catalog.dimensions import DimensionInput, create_dimension
    from memory.facts.recorder import Recorder
    from memory.facts.statements import Statement

    done = Dimension.objects.filter(id__startswith="person-").count()
    for number in range(done, count):
        with transaction.atomic():
            given = DimensionInput(id=f"person-{number}", timezone="Europe/London")
            create_dimension(caller=Caller("benchmark"), given=given, now=timezone.now())
            access = owner_access(given.id, actor="benchmark")
            create_requester(
                access=access, given=RequesterInput(id="assistant", audience="owner", write_tier=1)
            )
            recorder = Recorder(access)
            recorder.store(recorder.draft(dict(enumerate(Statement(**fields) for fields in person(number)))))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def owner_keys(numbers):
    from disclosure.access import owner_access
    from disclosure.requesters import create_requester_key

    accesses = {number: owner_access(f"person-{number}", actor="benchmark") for number in numbers}
    return {
        n: create_requester_key(access=access, requester_id="assistant")["key"]
        for n, access in accesses.items()
    }


def time_resolve(wire, count, chance):
    keys = owner_keys(chance.sample(range(count), min(count, 2000)))
    numbers = list(keys)

    def asking(at, year):
        def ask(_):
            number, attribute = chance.choice(numbers), chance.choice(ATTRIBUTES)
            path = f"/api/v1/dimensions/person-{number}/resolve?attribute={attribute}{at}"
            seconds, reply = wire.call(path, keys[number])
            assert reply["facts"][0]["value"] == f"{attribute} {number} {year}", reply
            return seconds

        return ask

    ms = medians(
        5000,
        empty=lambda _: wire.call("/empty")[0],
        now=asking("", 2021),
        past=asking("&at=2016-05-05", 2015),
    )
    report("/resolve now, with a conflict / empty view", ms["now"], ms["empty"], "ms", 4)
    report("/resolve at a past date / empty view", ms["past"], ms["empty"], "ms", 4)


def day(number):
    return date(1990, 1, 1) + timedelta(days=number)


def time_long_slots(wire, key, chance):
    base = f"/api/v1/dimensions/slots-{random.SystemRandom().randrange(10**9)}"
    wire.call("/api/v1/dimensions", key, {"id": base.rpartition("/")[2]})

    def fill(attribute, length):
        changes = [
            {
                "attribute": attribute,
                "value": f"value {n}",
                "valid_from": str(day(n * LONG // length)),
                "change": True,
            }
            for n in range(length)
        ]
        changes[0]["attribute"] = {"id": attribute, "cardinality": "one"}
        wire.call(f"{base}/facts/batch", key, {"facts": changes})

    rounds = 200
    fill("long", LONG)
    # A short slot for each write, or it would not stay short.
    for turn in range(3 * (rounds + rounds // 10)):
        fill(f"short-{turn}", 5)
    unused = iter(range(10**6))

    def read(attribute, at):
        def ask(_):
            seconds, reply = wire.call(f"{base}/resolve?attribute={attribute}{at()}", key)
            assert reply["outcome"] == "answered", reply
            return seconds

        return ask

    def add(attribute, when):
        def write(turn):
            start = f"{when(turn)}T{chance.randrange(1, 24):02}:{chance.randrange(60):02}:00Z"
            change = {"attribute": attribute(), "value": f"new {chance.random()}", "valid_from": start}
            seconds, reply = wire.call(f"{base}/changes", key, change)
            assert reply["closed"], reply
            return seconds

        return write

    for where, at in (("now", lambda: ""), ("at any date", lambda: f"&at={day(chance.randrange(LONG))}")):
        ms = medians(2000, long=read("long", at), short=read("short-0", at))
        report(f"read a slot of {LONG:,} changes {where} / of 5", ms["long"], ms["short"], "ms", 10)
    for where, when in (
        ("at its end", lambda turn: day(LONG + turn)),
        ("anywhere", lambda _: day(chance.randrange(LONG))),
        ("near its start", lambda _: day(chance.randrange(100))),
    ):
        ms = medians(rounds, long=add(lambda: "long", when), short=add(lambda: f"short-{next(unused)}", when))
        report(f"add to a slot of {LONG:,} changes {where} / of 5", ms["long"], ms["short"], "ms", 10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dimensions", type=int, default=10_000, help="of 100 facts each")
    parser.add_argument("--home", help="keep the data here, for the next run")
    options = parser.parse_args()
    chance = random.Random(1)
    with installed(options.home) as install:
        populate(options.dimensions)
        print(f"{100 * options.dimensions:,} facts in {options.dimensions:,} dimensions; medians over HTTP")
        wire = Wire(install.serve().port)
        time_resolve(wire, options.dimensions, chance)
        time_long_slots(wire, install.run("keys", "create", "--operator").stdout.strip(), chance)


if __name__ == "__main__":
    main()
