"""Asking, and the parts of a reply that tests look at."""


def ask(client, query, **fields):
    return client.post("recall", status=200, query=query, **fields)


def facts(client, query, **fields):
    return [result for result in ask(client, query, **fields)["results"] if result["type"] == "fact"]


def values(client, query, **fields):
    """Of the facts that answer, without those that say who or when is meant."""
    return [
        result["fact"]["value"] for result in facts(client, query, **fields) if result["role"] == "answer"
    ]


def person(client, id, name, *, classification="private", **attributes):
    client.post("entities", id=id, name=name, kind="person", classification=classification)
    for attribute, value in attributes.items():
        client.fact(attribute, value, entity=id, valid_from="2010")
