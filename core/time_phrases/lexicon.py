"""What English and Russian words mean to the grammar, which is the same for both."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.time_phrases.days import Unit

_NOUN = "|а|е|у|ом"
_SOFT_NOUN = "ь|я|е|ю|ем"
_ADJECTIVE = "ый|ой|ая|ое|ые|ого|ому|ом|ую|ым|ых"
_SOFT_ADJECTIVE = "ий|ей|ая|яя|ее|ие|его|ему|ем|ую|юю|им|их"


def _forms(stem: str, endings: str) -> str:
    return " ".join(stem + ending for ending in endings.split("|"))


_MONTHS = [
    "january jan янв " + _forms("январ", _SOFT_NOUN),
    "february feb фев февр " + _forms("феврал", _SOFT_NOUN),
    "march mar мар " + _forms("март", _NOUN),
    "april apr апр " + _forms("апрел", _SOFT_NOUN),
    "may май мая мае маю маем",
    "june jun июн " + _forms("июн", _SOFT_NOUN),
    "july jul июл " + _forms("июл", _SOFT_NOUN),
    "august aug авг " + _forms("август", _NOUN),
    "september sep sept сен сент " + _forms("сентябр", _SOFT_NOUN),
    "october oct окт " + _forms("октябр", _SOFT_NOUN),
    "november nov ноя нояб " + _forms("ноябр", _SOFT_NOUN),
    "december dec дек " + _forms("декабр", _SOFT_NOUN),
]
_WEEKDAYS = [
    "monday " + _forms("понедельник", _NOUN),
    "tuesday tues " + _forms("вторник", _NOUN),
    "wednesday среда среду среды",
    "thursday thurs " + _forms("четверг", _NOUN),
    "friday fri " + _forms("пятниц", "а|у|ы|е|ей"),
    "saturday " + _forms("суббот", "а|у|ы|е|ой"),
    "sunday " + _forms("воскресень", "е|я|ю|ем"),
]
_SEASONS = {
    3: "spring " + _forms("весн", "а|ы|е|у|ой"),
    6: "summer " + _forms("лет", "о|а|у|ом"),
    9: "autumn fall " + _forms("осен", "ь|и|ью"),
    12: "winter " + _forms("зим", "а|ы|е|у|ой"),
}
_UNITS = {
    Unit.DAY: "day days день дня дней дни",
    Unit.WEEKEND: "weekend weekends выходные выходных",
    Unit.WEEK: "week weeks " + _forms("недел", "я|и|е|ю|ь"),
    Unit.MONTH: "month months " + _forms("месяц", "|а|е|у|ев|ы"),
    Unit.QUARTER: "quarter quarters кв " + _forms("квартал", "|а|е|у|ов"),
    Unit.HALF: "half полгода полугодие полугодии полугодия " + _forms("половин", "а|е|у|ы"),
    Unit.YEAR: "year years yrs лет г гг " + _forms("год", "|а|у|е|ом|ы|ах|ов|ами|ам"),
    Unit.DECADE: "decade decades " + _forms("десятилети", "е|я|и|й"),
    Unit.CENTURY: "century centuries " + _forms("век", _NOUN) + " " + _forms("столети", "е|я|и"),
}
_COUNTS = (
    "one один одну одна,two два две двух couple пару пара,three три трех,four четыре четырех,five пять пяти,"
    "six шесть шести,seven семь семи,eight восемь восьми,nine девять девяти,ten десять десяти,"
    "eleven одиннадцать,twelve двенадцать,thirteen тринадцать,fourteen четырнадцать,fifteen пятнадцать,"
    "sixteen шестнадцать,seventeen семнадцать,eighteen восемнадцать,nineteen девятнадцать"
)
_TENS = (
    "twenty двадцать,thirty тридцать,forty сорок,fifty пятьдесят,sixty шестьдесят,seventy семьдесят,"
    "eighty восемьдесят,ninety девяносто"
)
_ORDINALS = (
    "first перв,second втор,third трет,fourth четверт,fifth пят,sixth шест,seventh седьм,eighth восьм,"
    "ninth девят,tenth десят,eleventh одиннадцат,twelfth двенадцат,thirteenth тринадцат,"
    "fourteenth четырнадцат,fifteenth пятнадцат,sixteenth шестнадцат,seventeenth семнадцат,"
    "eighteenth восемнадцат,nineteenth девятнадцат,twentieth двадцат"
)
_DECADES = (
    "twenties двадцат,thirties тридцат,forties сороков,fifties пятидесят,sixties шестидесят,"
    "seventies семидесят,eighties восьмидесят,nineties девяност"
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi"

# Kinds without a value.
_PLAIN = {
    "in": "in during throughout within as_of as_at в во в_течение на_протяжении по_состоянию_на",
    # These introduce much besides times, so they vouch for less than "in" does.
    "on": "on for over around about circa на за около",
    "before": "before pre prior_to earlier_than перед раньше ранее",
    "after": "after post later_than после позже позднее",
    "since": "since ever_since starting starting_from starting_in starting_on beginning_in начиная_с",
    "from": "from с со от",
    "until": "until till til up_to up_until through thru no_later_than вплоть_до не_позднее не_позже",
    "by": "by к",
    "to": "to",
    "по": "по",
    "до": "до",
    "between": "between между",
    "and": "and и",
    "onwards": "onwards onward",
    "the": "the",
    "a": "a an",
    "of": "of",
    "ago": "ago back назад тому_назад",
    "hence": "hence",
    "через": "через",
    "few": "few several несколько нескольких",
    "now": "now right_now currently presently nowadays at_present at_the_moment these_days сейчас теперь "
    "ныне нынче в_настоящее_время в_данный_момент на_данный_момент",
    "present": "present date настоящее_время сей_день",
    "hours": "morning afternoon evening night утром днем вечером ночью",
    "past": "past " + _forms("последн", _SOFT_ADJECTIVE) + " " + _forms("прошедш", _SOFT_ADJECTIVE),
    "ad": "ad ce н_._э",
    "bc": "bc bce b_._c до_н_._э до_нашей_эры",
    "whose": "my your his her its our their whose 's every each каждый каждую каждое каждой каждым",
    "future": "will 'll going gonna expire expires due",
    # Words that can follow a time, and that no number counts.
    "clause": "i we you he she they it who whom what which where when why how was were is are did does had "
    "that there with at or but according я мы ты вы он она они кто что где когда как какой какая у или но "
    "был была было были",
    # A number after one of these is not a year.
    "label": "room flight number no nr suite apartment apt unit flat gate route bus train order invoice "
    "ticket pin code id ext extension tel call dial box page version model port zip postcode "
    "card ending error issue password passcode usd eur gbp "
    "rub windows # № $ € £ ₽ ¥ + комната комнате комнату кабинет кабинете номер номере номером рейс рейса "
    "рейсе рейсом квартира квартире дом доме код пин заказ заказа поезд "
    "версия",
    # After these it may be either: "salary 2019", "salary 2000".
    "valued": "cost costs paid pay pays price salary rent income earn earns earned score стоит стоил стоила "
    "цена зарплата аренда phone seat office account телефон телефона офис офисе счет счета",
    # Nor is a number before one.
    "measure": "dollars dollar euros euro pounds rubles roubles yen bucks cents percent km kilometers "
    "kilometres miles meters metres m feet ft kg grams g lbs mg ml calories kcal steps words pages people "
    "points hours hrs minutes seconds times items units employees mb gb sq square % рублей рубля руб р "
    "долларов евро км метров кг человек шагов слов часов минут калорий штук раз",
    "street": "street st avenue ave road rd boulevard blvd lane drive way",
    "-": "- – — ‑",
    ",": ",",
    ".": ".",
}
_VALUED: dict[str, Mapping[Any, str]] = {
    "month": dict(enumerate(_MONTHS, 1)),
    "weekday": dict(enumerate(_WEEKDAYS)),
    "season": _SEASONS,
    "unit": _UNITS,
    "count": dict(enumerate(_COUNTS.split(","), 1)),
    "tens": dict(zip(range(20, 100, 10), _TENS.split(","), strict=True)),
    "today": {
        -2: "позавчера",
        -1: "yesterday last_night вчера прошлой_ночью",
        0: "today tonight this_morning this_afternoon this_evening сегодня",
        1: "tomorrow завтра",
        2: "послезавтра",
    },
    "shift": {
        -2: _forms("позапрошл", _ADJECTIVE),
        -1: "last this_past " + _forms("прошл", _ADJECTIVE) + " " + _forms("минувш", _SOFT_ADJECTIVE),
        0: "this current этот эта эту этой этом этим этого эти этих " + _forms("текущ", _SOFT_ADJECTIVE),
        1: "next coming this_coming "
        + " ".join(_forms(stem, _SOFT_ADJECTIVE) for stem in ("следующ", "будущ", "ближайш")),
    },
    "part": {
        0: "early beginning start ранней " + _forms("начал", "о|е|а|у|ом"),
        1: "mid middle " + _forms("середин", "а|е|у|ы|ой"),
        2: "late end поздней конец " + _forms("конц", "е|а|у|ом"),
    },
    "quarter": {number: f"q{number}" for number in range(1, 5)},
    "half": {1: "h1", 2: "h2"},
}


def _declined(pairs: str, endings: str) -> Iterator[str]:
    for english, stem in map(str.split, pairs.split(",")):
        yield f"{english} {_forms(stem, endings)}"


def _meanings() -> Iterator[tuple[str, int, str]]:
    for kind, words in _PLAIN.items():
        yield kind, 0, words
    for kind, values in _VALUED.items():
        yield from ((kind, value, words) for value, words in values.items())
    for number, words in enumerate(_declined(_ORDINALS, _ADJECTIVE), 1):
        yield "ordinal", number, words
    yield "ordinal", 3, _forms("трет", "ий|ья|ье|ьего|ьем|ьей|ью")
    yield "ordinal", 30, "thirtieth тридцатого тридцатое"
    for number, words in enumerate(_declined(_DECADES, "ые|ых"), 2):
        yield "decade", number * 10, words
    yield "decade", 2000, "нулевые нулевых двухтысячные двухтысячных"


_ENTRIES = {word: (kind, value) for kind, value, words in _meanings() for word in words.split()}
WORDS = {word: meaning for word, meaning in _ENTRIES.items() if "_" not in word}
IDIOMS = {tuple(words.split("_")): meaning for words, meaning in _ENTRIES.items() if "_" in words}
ROMAN = {numeral: number for number, numeral in enumerate(_ROMAN.split(), 1)}
_SHORT_MONTHS = "jan feb mar apr jun jul aug sep sept oct nov dec"
_SHORT_RUSSIAN_MONTHS = "янв фев февр мар апр июн июл авг сен сент окт ноя нояб дек"
ABBREVIATIONS = frozenset(f"{_SHORT_MONTHS} {_SHORT_RUSSIAN_MONTHS}".split())
# Months that are also names, verbs or nouns.
DOUBTFUL_MONTHS = frozenset(["jan", "mar", "march", "april", "may", "jun", "june", "august"])
# Units that count as one without a number: "год назад" does, "много лет назад" does not.
SINGLE_UNITS = frozenset(
    ["day", "weekend", "week", "month", "year", "decade", "century", "день", "неделю", "месяц", "год", "век"]
)
