"""Work that follows a write, such as making vectors. procrastinate keeps the queue; `core.worker` runs it.

An app declares its work in `AppConfig.ready`, and queues it in the transaction of each write:

    jobs.declare("embed_passages", embed_some)
    jobs.queue("embed_passages", dimension)

A job holds a dimension's id and nothing else, so it finds for itself what is left to do.
"""

from collections.abc import Callable

from core.queries import query

# Does about a second of what a dimension lacks, and says whether more may be left. Vectors count as
# lacking unless they are `embedder_name()`'s, so the same step re-embeds. It runs outside any transaction,
# may run twice, and may find its dimension gone. If it raises, it is tried again later.
Step = Callable[[str], bool]

steps: dict[str, Step] = {}


def declare(name: str, step: Step) -> None:
    steps[name] = step


def queue(name: str, dimension: str) -> None:
    """One short statement. Writes share a job that has not started."""
    query("jobs/queue", {"name": name, "dimension": dimension})


def queue_all(dimension: str) -> None:
    for name in steps:
        queue(name, dimension)


def run(name: str, dimension: str) -> None:
    """One job. What is left goes to the back of the queue, so a large dimension holds up no other."""
    if steps[name](dimension):
        queue(name, dimension)


def pending(dimension: str) -> int:
    return int(query("jobs/pending", {"dimension": dimension})[0].jobs)


def forget(dimension: str) -> None:
    query("jobs/forget", {"dimension": dimension})
