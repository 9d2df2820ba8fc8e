"""Recall@10 of single turns on LoCoMo, categories 1 to 4, through the public API.

    python -m tests.benchmarks.locomo DATA [--home FOLDER]

DATA holds locomo/conversations.json. With --home, a second run reuses the stored vectors.
"""

import json
import re
from argparse import ArgumentParser
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from tests.benchmarks.harness import Wire, installed

TARGET = 0.82


def sessions(conversation):
    for name, turns in conversation.items():
        if re.fullmatch(r"session_\d+", name):
            said = datetime.strptime(conversation[f"{name}_date_time"], "%I:%M %p on %d %B, %Y")  # noqa: DTZ007
            yield {
                "id": name,
                "written_at": said.replace(tzinfo=UTC).isoformat(),
                "turns": [{"id": t["dia_id"], "speaker": t["speaker"], "text": t["text"]} for t in turns],
            }


def questions(sample):
    """Each with its category and the turns that answer it. A few name no turn, and are left out."""
    for asked in sample["qa"]:
        evidence = set(re.findall(r"D\d+:\d+", " ".join(asked["evidence"])))
        if asked["category"] <= 4 and evidence:
            yield asked["question"], asked["category"], evidence


def store(wire, key, samples):
    present = {row["id"] for row in wire.call("/api/v1/dimensions", key)[1]["results"]}
    for sample in samples:
        if sample["sample_id"] not in present:
            wire.call("/api/v1/dimensions", key, {"id": sample["sample_id"]})
        for session in sessions(sample["conversation"]):
            wire.call(f"/api/v1/dimensions/{sample['sample_id']}/documents", key, session)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home")
    options = parser.parse_args()
    samples = json.loads((options.data / "locomo/conversations.json").read_text())
    unrelated = UNRELATED.strip().splitlines()
    with installed(options.home) as install:
        key = install.run("keys", "create", "--operator").stdout.strip()
        port = install.serve().port
        store(Wire(port), key, samples)
        install.run("reembed").check_returncode()
        wire, recalls, answered = Wire(port), defaultdict(list), []

        def found(sample, question):
            path = f"/api/v1/dimensions/{sample['sample_id']}/recall"
            results = wire.call(path, key, {"query": question, "limit": 10})[1]["results"]
            return {result["id"] for result in results if result["type"] == "passage"}

        for sample in samples:
            for question, category, evidence in questions(sample):
                share = len(found(sample, question) & evidence) / len(evidence)
                for group in ("all", f"category {category}", sample["sample_id"]):
                    recalls[group].append(share)
            answered += [bool(found(sample, question)) for question in unrelated]
    for group, shares in sorted(recalls.items()):
        print(f"{group:<12} {len(shares):4} questions  recall@10 {mean(shares):.3f}")
    print(f"At least {TARGET}: {'met' if mean(recalls['all']) >= TARGET else 'MISSED'}")
    print(f"Unrelated questions that got nothing: {1 - mean(answered):.0%} of {len(answered)}")


UNRELATED = """
What is the capital of Mongolia?
How do I renew a fishing licence?
What is my blood type?
Which enzyme breaks down lactose?
When does the warranty of the boiler expire?
What is the interest rate on the mortgage?
How many moons does Neptune have?
Who signed the Treaty of Utrecht?
What is the router's firmware version?
Where is the spare key to the garage?
How is a quadratic equation solved?
What dose of ibuprofen was prescribed?
"""

if __name__ == "__main__":
    main()
