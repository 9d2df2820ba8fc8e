"""/recall in a dimension of 100,000 passages: its time, and how much of an exact scan it finds.

    python -m tests.benchmarks.passages DATA [--home FOLDER] [--passages N] [--turns N]

The passages are sentences of DATA's wice, averitec and locomo, in conversations of two speakers. Their
vectors take minutes to make, so give --home and run it again.
"""

import json
import random
import re
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from core.words import tokenize
from tests.benchmarks.harness import Wire, installed, medians, report
from tests.benchmarks.locomo import questions

# /recall may take 12 empty views in a small dimension, and 10 times that here.
TARGET = 120
_LONGEST_IN_WORDS = 20


def sentences(data):
    """Every run of prose in the files, whatever field holds it."""
    files = sorted(path for name in ("wice", "averitec", "locomo") for path in (data / name).glob("*.json*"))
    found = {}
    for path in files:
        for prose in re.findall(r"[A-Z][A-Za-z0-9 ,'’$%()-]{30,}[.?!]", path.read_text()):
            found[" ".join(prose.split()[:_LONGEST_IN_WORDS])] = None
    return list(found)


def corpus(data, size):
    texts, chance = sentences(data)[:size], random.Random(1)
    # Too few are made up to the number with the start of one sentence and the end of another.
    halves = [text.split() for text in texts]
    while len(texts) < size:
        texts.append(" ".join(chance.choice(halves)[:7] + chance.choice(halves)[-7:]))
    return texts


def store(wire, key, dimension, texts, turns):
    if dimension in {row["id"] for row in wire.call("/api/v1/dimensions", key)[1]["results"]}:
        return
    wire.call("/api/v1/dimensions", key, {"id": dimension})
    start = time.perf_counter()
    for number, first in enumerate(range(0, len(texts), turns)):
        said = enumerate(texts[first : first + turns])
        body = {
            "written_at": f"{2015 + number % 10}-{1 + number // 10 % 12}",
            "turns": [{"speaker": ("Quilla", "Zebedee")[place % 2], "text": text} for place, text in said],
        }
        wire.call(f"/api/v1/dimensions/{dimension}/documents", key, body)
    print(f"Stored {len(texts):,} passages in {time.perf_counter() - start:.1f} s", flush=True)


def share_of_exact(dimension, asked):
    """Of the ten results, and of the ten nearest vectors."""
    from core.local_models.embedder import as_literal, embed_query, embedder_name
    from core.queries import query
    from disclosure.access import owner_access
    from memory.documents import candidates
    from memory.documents.search import search_passages

    access, results, nearest = owner_access(dimension, actor="benchmark"), [], []
    for text in asked:
        vector = embed_query(text)

        def search(text=text, vector=vector):
            hits = search_passages(access, query=text, vector=vector, within=None, limit=10)
            return {(hit.document, hit.id) for hit in hits}

        with patch.object(candidates, "EXACT_UP_TO", float("inf")):
            exact = search()
        if exact:
            results.append(len(search() & exact) / len(exact))
        given = {"vector": as_literal(vector), "embedder": embedder_name(), "shortlist": candidates.SHORTLIST}
        scanned, sketched = (
            set(query("documents/nearest", {**access.parameters, **given, "seeds": 10}, sketched=each))
            for each in (False, True)
        )
        nearest.append(len(scanned & sketched) / len(scanned))
    return mean(results), mean(nearest)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home")
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--turns", type=int, default=20, help="in each document")
    options = parser.parse_args()
    texts = corpus(options.data, options.passages)
    samples = json.loads((options.data / "locomo/conversations.json").read_text())
    chance = random.Random(2)
    asked = chance.sample([question for sample in samples for question, _, _ in questions(sample)], 50)
    asked += [" ".join(text.split()[2:10]) for text in chance.sample(texts, 50)]
    words = Counter(token.text for text in texts[::10] for token in tokenize(text) if not token.is_stop)
    commonest = " ".join(word for word, _ in words.most_common(8))
    large = f"passages-{options.passages}-{options.turns}"

    with installed(options.home) as install:
        from django.db import connection

        key = install.run("keys", "create", "--operator").stdout.strip()
        port = install.serve().port
        wire = Wire(port)
        for dimension, some in (("none", []), ("hundred", texts[:100]), (large, texts)):
            store(wire, key, dimension, some, options.turns)
        while wire.call(f"/api/v1/dimensions/{large}/status", key)[1]["pending_jobs"]:
            time.sleep(2)
        # As autovacuum does within a minute.
        connection.cursor().execute("VACUUM ANALYZE")
        wire = Wire(port)

        def recall(dimension, queries):
            path = f"/api/v1/dimensions/{dimension}/recall"
            return lambda turn: wire.call(path, key, {"query": queries[turn % len(queries)]})[0]

        cases = {
            "no passages": recall("none", asked),
            "100 passages": recall("hundred", asked),
            f"{len(texts):,} passages": recall(large, asked),
            "the same, a speaker named": recall(large, [f"Quilla: {text}" for text in asked]),
            "the same, a month named": recall(large, [f"{text} in March 2021" for text in asked]),
            "the same, its eight commonest words": recall(large, [commonest]),
        }
        empty = medians(1000, empty=lambda turn: wire.call("/empty")[0])["empty"]
        for place, (name, case) in enumerate(cases.items()):
            # Not in turns: a large scan would empty the processor's caches before each small one.
            measured = medians(100, case=case)["case"]
            report(f"/recall, {name} / an empty view", measured, empty, "ms", TARGET if place > 1 else None)
        results, nearest = share_of_exact(large, asked)
    print(f"Found of an exact scan's: results {results:.1%}, nearest vectors {nearest:.1%} (at least 98%)")


if __name__ == "__main__":
    main()
