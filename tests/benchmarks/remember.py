"""Precision and recall of `/remember`, with the language model that WHENTRUE_LLM_* sets up.

python -m tests.benchmarks.remember [--cases held_out|development]

The texts and their labels are model-written. A fact is right only if its entity, attribute, value and both
dates are.
"""

import argparse
import time
import tomllib
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from tests.benchmarks.harness import installed

WRITTEN_AT = "2023-06-14"


def extracted(dimension, case):
    """The facts, each as the cases write them, and the reply."""
    from disclosure.access import Caller, owner_access
    from memory.catalog.dimensions import DimensionInput, create_dimension
    from memory.extraction.remembering import RememberInput, remember
    from memory.facts.recording import record
    from memory.facts.statements import FactInput

    subject = DimensionInput(id=dimension, name="Ann Lee")
    create_dimension(caller=Caller("benchmark"), given=subject, now=datetime.now(UTC))
    access = owner_access(dimension, actor="benchmark")
    for attribute, value in case.get("known", ()):
        record(access=access, given=FactInput(attribute=attribute, value=value, recorded_at="2020"))
    turns = [{"speaker": speaker, "text": text} for speaker, text in case.get("turns", ())]
    content = {"turns": turns} if turns else {"text": case["text"]}
    source = {"kind": case.get("kind", "own_note")}
    reply = remember(access=access, given=RememberInput(written_at=WRITTEN_AT, source=source, **content))
    names = {entity["id"]: entity["name"] for entity in reply["new_entities"]}
    facts = []
    for fact in reply["facts"]:
        value = f"-{fact['replaces']}" if fact["value"] is None else fact.get("value_name", fact["value"])
        start = "" if fact["valid_from"] == WRITTEN_AT else fact["valid_from"] or ""
        entity = names.get(fact["entity"], fact["entity"])
        facts.append([entity, fact["attribute"], str(value), start, fact["valid_to"] or ""])
    return facts, reply


def is_right(fact, label):
    return all(
        got.casefold() in wanted.casefold().split("|") for got, wanted in zip(fact, label, strict=True)
    )


def score(cases):
    counts = Counter()
    for number, case in enumerate(cases):
        facts, reply = extracted(f"case-{number}", case)
        wrong = [fact for fact in facts if not any(is_right(fact, label) for label in case["facts"])]
        missed = [label for label in case["facts"] if not any(is_right(fact, label) for fact in facts)]
        counts.update(stored=len(facts), wrong=len(wrong), labelled=len(case["facts"]), missed=len(missed))
        counts.update(reply["extraction"]["tokens"], rejected=len(reply["rejected"]))
        counts.update(empty=not case["facts"], left_empty=not (case["facts"] or facts))
        print(case.get("text") or case["turns"], reply["extraction"]["detail"] or "", flush=True)
        rejected = [f"{each['attribute']} = {each['value']}: {each['reason']}" for each in reply["rejected"]]
        for kind, listed in (("WRONG", wrong), ("missed", missed), ("rejected", rejected)):
            for each in listed:
                print(f"    {kind} {each}", flush=True)
    return counts


def share(part, whole):
    return f"{part}/{whole} = {part / whole:.2f}" if whole else "0/0"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", choices=["held_out", "development"], default="held_out")
    name = parser.parse_args().cases
    cases = tomllib.loads(Path(__file__).with_name("remember_cases.toml").read_text(encoding="utf-8"))[name]
    with installed():
        from core.language_model.endpoints import configured_endpoint
        from core.language_model.failures import NoLanguageModel

        try:
            model = configured_endpoint().model
        except NoLanguageModel as problem:
            raise SystemExit(str(problem)) from None
        start = time.perf_counter()
        counts = score(cases)
        seconds = time.perf_counter() - start
    print(f"\n{model} on {len(cases)} model-labelled texts ({name})")
    print(f"precision {share(counts['stored'] - counts['wrong'], counts['stored'])}")
    print(f"recall    {share(counts['labelled'] - counts['missed'], counts['labelled'])}")
    print(f"texts with no fact that gave none: {counts['left_empty']} of {counts['empty']}")
    print(f"proposals rejected by code: {counts['rejected']}")
    each = {kind: counts[kind] // len(cases) for kind in ("input", "output")}
    print(f"for each text: {each['input']} tokens in, {each['output']} out, {seconds / len(cases):.1f} s")


if __name__ == "__main__":
    main()
