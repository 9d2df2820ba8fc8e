"""`/recall` against an empty view: in 50 dimensions of 100 facts, and in one large dimension.

python -m tests.benchmarks.recall_speed [--rounds N] [--large ROWS]
"""

import argparse
import random

from tests.benchmarks.harness import Wire, finish_jobs, installed, medians, report
from tests.benchmarks.load import write_table
from tests.benchmarks.resolve import ATTRIBUTES, owner_keys, populate

DIMENSIONS = 50


def time_small(wire, rounds, chance):
    keys = owner_keys(range(DIMENSIONS))
    for number, key in keys.items():
        wire.call(
            f"/api/v1/dimensions/person-{number}/facts", key, {"attribute": "medication", "value": "warfarin"}
        )
        finish_jobs(f"person-{number}")

    def asking(wording, year=None):
        def ask(_):
            number, attribute = chance.randrange(DIMENSIONS), chance.choice(ATTRIBUTES)
            body = {"query": wording.format(attribute.replace("_", " "))}
            seconds, reply = wire.call(f"/api/v1/dimensions/person-{number}/recall", keys[number], body)
            if year:
                assert reply["results"][0]["fact"]["value"] == f"{attribute} {number} {year}", (body, reply)
            return seconds

        return ask

    cases = {
        "an attribute now": asking("What is my {}?", 2021),
        "an attribute in a past month": asking("What was my {} in May 2016?", 2015),
        "a value alone": asking("Am I on warfarin?"),
        "a paraphrase, embedded": asking("Who fixes my molars?"),
    }
    ms = medians(rounds, empty=lambda _: wire.call("/empty")[0], **cases)
    for name in cases:
        report(f"/recall {name} / empty view", ms[name], ms["empty"], "ms", 12)


def time_large(install, wire, rows, rounds, chance):
    key = install.run("keys", "create", "--operator").stdout.strip()

    def ask(_):
        number = chance.randrange(rows // 20)
        body = {"query": f"What was the attribute 1 of Person {number} in 2020?"}
        seconds, reply = wire.call("/api/v1/dimensions/large/recall", key, body)
        assert {result["fact"]["entity"] for result in reply["results"]} == {f"P{number:07}"}, reply
        return seconds

    ms = medians(rounds, empty=lambda _: wire.call("/empty")[0], large=ask)
    report(f"/recall among {rows:,} facts of {rows // 20:,} entities / empty", ms["large"], ms["empty"], "ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument(
        "--large", type=int, default=1_000_000, help="facts in the large dimension; 0 for none"
    )
    options = parser.parse_args()
    chance = random.Random(1)
    with installed() as install:
        populate(DIMENSIONS)
        wire = Wire(install.serve().port)
        time_small(wire, options.rounds, chance)
        if options.large:
            write_table(path := install.home / "facts.csv", options.large, changes=True)
            install.run("load", str(path), "--dimension", "large")
            # The worker is indexing meanwhile, as it would be.
            time_large(install, Wire(wire.socket.getpeername()[1]), options.large, options.rounds, chance)


if __name__ == "__main__":
    main()
