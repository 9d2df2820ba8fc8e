"""Whether `context` holds every needed fact of the demo, and how long it is.

python -m tests.benchmarks.recall_demo [--held-out] [--show]
"""

import argparse
import re
import statistics
import tomllib
from pathlib import Path

from tests.benchmarks.harness import finish_jobs, installed


def questions(name):
    families = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[name]
    return [
        (family, text, set(needed.split()), set(barred.split()))
        for family, items in families.items()
        for text, needed, barred in items
    ]


def is_right(context, needed, barred):
    cited = set(re.findall(r"\[(\w+)\]", context))
    return needed <= cited and not barred & cited if needed else not context


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="also score the wordings never tuned on")
    parser.add_argument("--show", action="store_true", help="print the misses among the tuned wordings")
    options = parser.parse_args()
    with installed():
        from disclosure.access import owner_access
        from fixtures.demo import load_demo
        from memory.recall.recalling import RecallInput, recall

        load_demo()
        finish_jobs("demo")
        access = owner_access("demo", actor="benchmark")
        for name in ("tuned", "held_out")[: 1 + options.held_out]:
            marks, lengths = {}, []
            for family, text, needed, barred in questions(name):
                context = recall(access=access, asked=RecallInput(query=text))["context"]
                marks.setdefault(family, []).append(right := is_right(context, needed, barred))
                lengths += [len(context)] if needed else []
                if options.show and name == "tuned" and not right:
                    print(text, sorted(needed), *context.splitlines()[1:-1], sep="\n    ")
            right = sum(map(sum, marks.values()))
            print(f"{name}: {right} of {sum(map(len, marks.values()))} right")
            print("  " + ", ".join(f"{family} {sum(each)}/{len(each)}" for family, each in marks.items()))
            print(f"  mean context of the answerable: {statistics.mean(lengths):.0f} characters (under 400)")


if __name__ == "__main__":
    main()
