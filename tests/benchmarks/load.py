"""`whentrue load` against a bare COPY of the same file into an indexed table.

python -m tests.benchmarks.load [--rows N]
"""

import argparse
import csv
import json
import os
import random
import statistics
import time
from datetime import date, timedelta

from tests.benchmarks.harness import installed, report

HEADER = "entity,entity_name,attribute,cardinality,value,valid_from,valid_to,source,source_kind,change"
KINDS = ("document_scan", "device_sync", "email", "own_note")


def write_table(path, rows, *, changes):
    """Twenty facts for each entity: four attributes, each with five values in turn."""
    chance = random.Random(rows)
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(HEADER.split(","))
        for row in range(rows):
            entity, attribute, turn = row // 20, row % 4, row % 20 // 4
            start = date(1990, 1, 1) + timedelta(days=2000 * turn + chance.randrange(1000))
            end = "" if changes or turn == 4 else start + timedelta(days=chance.randrange(1000))
            source = chance.randrange(200)
            value = f"{chance.randrange(10**6)} Long Road, Town {chance.randrange(1000)}"
            named = [f"P{entity:07}", f"Person {entity}", f"attribute_{attribute}", "one"]
            cited = [f"source-{source}", KINDS[source % 4]]
            table.writerow([*named, value, start, end, *cited, "yes" if changes and turn else ""])


def bare_copy(path):
    from django.db import connection

    columns = ", ".join(
        f"{name} {'date' if name.startswith('valid') else 'text'}" for name in HEADER.split(",")
    )
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE bare (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, {columns})")
        cursor.execute("CREATE INDEX ON bare (entity, attribute, valid_from)")
        cursor.execute("CHECKPOINT")
        start = time.perf_counter()
        with (
            path.open("rb") as file,
            cursor.copy(f"COPY bare ({HEADER}) FROM STDIN CSV HEADER") as copy,
        ):
            while block := file.read(2**16):
                copy.write(block)
        seconds = time.perf_counter() - start
        cursor.execute("DROP TABLE bare")
        cursor.execute("CHECKPOINT")
    return seconds


def load(install, path, dimension, added):
    """Seconds from the command's start to its end, and its peak memory in MB."""
    start = time.perf_counter()
    process = install.start("load", str(path), "--dimension", dimension, "--json")
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    assert output and json.loads(output)["added"] == added, process.stderr.read()
    return seconds, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    with installed() as install:
        path = install.home / "facts.csv"
        write_table(path, rows // 10, changes=False)
        _, small_memory = load(install, path, "small", rows // 10)
        for name, changes in (("facts", False), ("facts, 80% of them changes", True)):
            write_table(path, rows, changes=changes)
            copy_seconds = statistics.median(bare_copy(path) for _ in range(3))
            seconds, memory = load(install, path, f"changes-{changes}", rows)
            report(f"load {rows:,} {name} / COPY", seconds, copy_seconds, "s", 15)
            report("  peak memory / that for a tenth of the rows", memory, small_memory, "MB")
        report(
            "load the last again, adding nothing / COPY",
            load(install, path, "changes-True", 0)[0],
            copy_seconds,
            "s",
        )


if __name__ == "__main__":
    main()
