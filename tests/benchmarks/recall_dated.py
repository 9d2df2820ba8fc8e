"""Questions that name an entity, an attribute and a date, on congress and yago11k, straight after `load`.

python -m tests.benchmarks.recall_dated DATA_FOLDER [--questions N] [--held-out] [--indexed] [--show]

A model wrote the wordings. Recall was developed against the first list of each pair, never the second.
What is right comes from the files' own rows, not from the store.
"""

import argparse
import csv
import random
import statistics
import time
from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path

from tests.benchmarks.harness import finish_jobs, installed

WORDINGS = {
    "seat": (
        ["What seat did {0} hold {1}?", "{0} seat {1}", "Which district did {0} represent {1}?",
         "What office did {0} hold {1}?", "{1}, what was {0}'s position in Congress?"],
        ["Which seat was {0} sitting in {1}?", "What was {0} serving as {1}?",
         "Was {0} a senator or a representative {1}?"],
    ),
    "party": (
        ["Which party did {0} belong to {1}?", "What was {0}'s party {1}?",
         "Which party was {0} a member of {1}?", "What was {0}'s political affiliation {1}?"],
        ["Tell me the party of {0} {1}.", "Was {0} a Democrat or a Republican {1}?",
         "With which political party did {0} sit {1}?"],
    ),
    "office_phone": (
        ["What was {0}'s office phone {1}?", "What was the phone number of {0}'s office {1}?",
         "How could I call {0} {1}?", "office_phone of {0} {1}", "What was {0}'s work phone {1}?"],
        ["Which telephone number reached {0} {1}?", "{0}, office phone number, {1}",
         "What number did the office of {0} have {1}?"],
    ),
    "office_address": (
        ["What was {0}'s office address {1}?", "Where was {0}'s office {1}?",
         "What was the address of {0} {1}?"],
        ["In which building did {0} have an office {1}?", "Where was the office of {0} located {1}?",
         "Give me {0}'s mailing address {1}"],
    ),
    "playsFor": (
        ["Which team did {0} play for {1}?", "{0} playsFor {1}", "What club was {0} at {1}?"],
        ["Who was {0} playing for {1}?", "For which side did {0} turn out {1}?"],
    ),
    "wasBornIn": (
        ["Where was {0} born {1}?", "What is the birthplace of {0} {1}?", "In which city was {0} born {1}?"],
        ["{0} was born in which place {1}?", "What was {0}'s place of birth {1}?"],
    ),
    "diedIn": (
        ["Where did {0} die {1}?", "What was {0}'s place of death {1}?"],
        ["In which town did {0} pass away {1}?", "{0} died where {1}?"],
    ),
    "worksAt": (
        ["Where did {0} work {1}?", "Who was {0}'s employer {1}?"],
        ["Which institution employed {0} {1}?", "Where was {0} working {1}?"],
    ),
    "hasWonPrize": (
        ["Which prize did {0} win {1}?", "What award did {0} receive {1}?"],
        ["What had {0} won {1}?", "Which honour was given to {0} {1}?"],
    ),
    "isMarriedTo": (
        ["Who was {0} married to {1}?", "Who was {0}'s spouse {1}?",
         "Who was the wife or husband of {0} {1}?"],
        ["Whom did {0} marry {1}?", "Name the partner of {0} {1}"],
    ),
    "owns": (
        ["What did {0} own {1}?", "What was owned by {0} {1}?"],
        ["Which company belonged to {0} {1}?", "{0} owns what {1}?"],
    ),
    "graduatedFrom": (
        ["Where did {0} graduate from {1}?", "Which university did {0} attend {1}?"],
        ["What was {0}'s alma mater {1}?", "From which school had {0} graduated {1}?"],
    ),
    "isAffiliatedTo": (
        ["What was {0} affiliated to {1}?", "Which party was {0} a member of {1}?"],
        ["What was {0}'s affiliation {1}?", "Which organisation did {0} belong to {1}?"],
    ),
    "created": (
        ["What did {0} create {1}?", "Which work did {0} make {1}?"],
        ["What was created by {0} {1}?", "What did {0} produce {1}?"],
    ),
}  # fmt: skip


def congress(folder):
    with (folder / "congress/terms.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def yago(folder):
    def stamp(text):
        known = text.split("-#")[0]
        return known if known[:4].isdigit() and len(known) >= 4 else ""

    with (folder / "yago11k/facts.tsv").open(encoding="utf-8") as file:
        rows = [
            {
                "entity": row["subject"],
                "entity_name": row["subject"].replace("_", " "),
                "attribute": row["relation"],
                "cardinality": "many",
                "value": row["object"].replace("_", " "),
                "valid_from": stamp(row["start"]),
                "valid_to": stamp(row["end"]),
            }
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
    return list(filter(is_on_the_calendar, rows))


def is_on_the_calendar(row):
    try:
        first, last = days(row)
    except ValueError:
        return False
    return first <= last and "-00" not in row["valid_to"]


def days(row):
    """The first and the last."""
    first = date(*[*map(int, row["valid_from"].split("-")), 1, 1][:3])
    year, month, day = [*map(int, (row["valid_to"] or "9999").split("-")), 0, 0][:3]
    return first, date(year, month or 12, day or monthrange(year, month or 12)[1])


def dated(first, last, chance):
    """A phrase for some time within these days, and the days that it covers."""
    day = first + timedelta(days=chance.randrange(min((last - first).days, 3000) + 1))
    month = (day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
    return chance.choice(
        [
            (f"on {day}", day, day),
            (f"on {day.day} {day:%B %Y}", day, day),
            (f"as of {day:%B} {day.day}, {day.year}", day, day),
            (f"in {day:%B %Y}", *month),
            (f"in {day.year}", date(day.year, 1, 1), date(day.year, 12, 31)),
        ]
    )


def score(dimension, rows, held_out, options):
    from disclosure.access import owner_access
    from memory.recall.recalling import RecallInput, recall

    access, chance = owner_access(dimension, actor="benchmark"), random.Random(held_out)
    slots = defaultdict(list)
    for row in rows:
        slots[row["entity"], row["attribute"]].append(row)
    marks, missed, seconds = Counter(), Counter(), []
    for row in chance.sample(rows, options.questions):
        phrase, first, last = dated(*days(row), chance)
        wording = chance.choice(WORDINGS[row["attribute"]][held_out])
        name = row["entity_name"]
        text = wording.format(chance.choice([name, name, name, name.lower(), row["entity"]]), phrase)
        start = time.perf_counter()
        results = recall(access=access, asked=RecallInput(query=text))["results"]
        seconds.append(time.perf_counter() - start)
        found = [
            (each["fact"]["entity"], each["fact"]["attribute"], each["fact"]["value"]) for each in results
        ]
        held = [
            any(
                r["value"] == value and days(r)[0] <= last and first <= days(r)[1]
                for r in slots[entity, name]
            )
            for entity, name, value in found
        ]
        is_right = bool(found) and found[0][:2] == (row["entity"], row["attribute"]) and held[0]
        marks.update(right=is_right, stale=not all(held))
        if not held_out and not (is_right and all(held)):
            missed[wording] += 1
            if options.show and missed[wording] <= 2:
                print("   ", text, found[:2])
    print(
        f"{dimension}, {'held-out' if held_out else 'tuned'} wordings: right value first "
        f"{marks['right'] / options.questions:.1%} of {options.questions} (at least 97%), "
        f"of another period {marks['stale']} (none); "
        f"median {1000 * statistics.median(seconds):.1f} ms in process"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds congress/ and yago11k/")
    parser.add_argument("--questions", type=int, default=1000)
    parser.add_argument("--held-out", action="store_true", help="also score the wordings never tuned on")
    parser.add_argument("--indexed", action="store_true", help="let the jobs finish first")
    parser.add_argument("--show", action="store_true", help="print misses among the tuned wordings")
    options = parser.parse_args()
    with installed() as install:
        for dimension, rows in (("congress", congress(options.data)), ("yago11k", yago(options.data))):
            path = install.home / f"{dimension}.csv"
            with path.open("w", newline="", encoding="utf-8") as file:
                table = csv.DictWriter(file, rows[0])
                table.writeheader()
                table.writerows(rows)
            loaded = install.run("load", str(path), "--dimension", dimension)
            assert loaded.returncode == 0, loaded.stderr
            if options.indexed:
                finish_jobs(dimension)
            for held_out in range(1 + options.held_out):
                score(dimension, rows, held_out, options)


if __name__ == "__main__":
    main()
