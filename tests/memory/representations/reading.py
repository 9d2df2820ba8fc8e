import json

from memory.representations.rendering import NAMES


def text(api, name, **parameters):
    reply = api.send("get", f"representations/{name}", **parameters)
    assert reply.status_code == 200, reply.content
    return reply.content.decode()


def texts(api, **parameters):
    return {name: text(api, name, **parameters) for name in NAMES}


def rows(api, **parameters):
    """The rows of `compact` without their ids, by id."""
    lines = [line.partition("|") for line in text(api, "compact", **parameters).splitlines()[3:]]
    return {name.rstrip("*~"): rest for name, bar, rest in lines if bar}


def statuses(api, **parameters):
    return {name: row.rpartition("|")[2] for name, row in rows(api, **parameters).items()}


def overlay(api, **parameters):
    records = map(json.loads, text(api, "overlay", **parameters).splitlines())
    return {record["record_id"]: record for record in records}
