"""Questions that name an entity, an attribute and a date, on congress and yago11k, straight after `load`.

python -m tests.benchmarks.recall_dated DATA_FOLDER [--questions N] [--held-out] [--indexed] [--show]

What is right comes from the files' own rows, not from the store.
"""

import argparse
import csv
import random
import statistics
import time
import tomllib
from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path

from tests.benchmarks.harness import finish_jobs, installed

WORDINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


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
        wording = chance.choice(WORDINGS[row["attribute"]]["held_out" if held_out else "tuned"])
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
            if options.show and missed[wording] == 1:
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
