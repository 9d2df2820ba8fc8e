"""What a scripted model proposes."""


def fact(quote, attribute, value, *, about="I", when="", status="is", replaces=""):
    said = {"quote": quote, "about": about, "attribute": attribute, "value": value}
    return said | {"when": when, "status": status, "replaces": replaces}


def remember(api, model, *facts, status=201, **document):
    """By default the text is the quotes."""
    model.script[:] = [{"facts": list(facts)}]
    if "turns" not in document:
        document.setdefault("text", " ".join(dict.fromkeys(each["quote"] for each in facts)))
    return api.post("remember", status=status, **document)


def turns(*pairs):
    return [{"speaker": speaker, "text": text} for speaker, text in pairs]


def stated(reply):
    return [(each["entity"], each["attribute"], each["value"]) for each in reply["facts"]]


def reasons(reply):
    return [each["reason"] for each in reply["rejected"]]
