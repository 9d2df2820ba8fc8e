"""Short ways to write a conversation, and to ask for passages."""


def chat(*lines):
    """From lines such as "Bob: Hello"."""
    return [dict(zip(("speaker", "text"), line.split(": ", 1), strict=True)) for line in lines]


def passages(api, query, **fields):
    results = api.post("recall", query=query, status=200, **fields)["results"]
    return [result for result in results if result["type"] == "passage"]


def found(api, query, **fields):
    return [passage["text"] for passage in passages(api, query, **fields)]
