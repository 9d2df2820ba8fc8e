from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.periods import read_span
from core.time_phrases import find_time, find_times
from core.time_phrases.lexicon import IDIOMS, WORDS

# A Wednesday.
TODAY = date(2024, 4, 17)
ZONE = ZoneInfo("Europe/Moscow")

# The phrase is in brackets. Then its relation, unless that is "in", and its bounds; "-" is open.
UNDERSTOOD = """
Where did I live [in March 2021]? | 2021-03
[on 5 March 2021] | 2021-03-05
[on March 5th, 2021] | 2021-03-05
[on the 5th of March, 2021] | 2021-03-05
[on Mar. 5,2021] | 2021-03-05
[5-Mar-2021] | 2021-03-05
[the twenty-first of May 2020] | 2020-05-21
[on Friday, 9 June 2023] | 2023-06-09
[on May 5] we met | 2023-05-05
[on 29 February] | 2024-02-29
[2021-03-04] | 2021-03-04
[2021-03-04T23:30:00Z] | 2021-03-05
[in 2021-03] | 2021-03
[03/2021] | 2021-03
[04.03.2021] | 2021-03-04
[25/03/2021] | 2021-03-25
[03/25/2021] | 2021-03-25
[in May] | 2023-05
[in april] | 2024-04
[in may 2020] | 2020-05
[in the month of June] | 2023-06
[in March last year] | 2023-03
[as of 1 January 2020] | 2020-01-01
who won [the 2010] world cup | 2010
who ruled [in 476]? | 0476
[in the year 800] | 0800
Theresa May [in 2017] | 2017
Who was in room 2021 [in 2019]? | 2019
my room [2021-03-04] | 2021-03-04
my flight [March 4, 2021] | 2021-03-04
Tom seat [26 Jan 2013] | 2013-01-26
my phone [2019] | 2019
my phone number [2019] | 2019
[in the 1990s] | 1990 1999
[in the '90s] | 1990 1999
[in the late eighties] | 1986 1989
[in the 1800s] | 1800 1899
[in the 19th century] | 1800 1899
[in Q3 2021] | 2021-07 2021-09
[the second quarter of 2021] | 2021-04 2021-06
[in the first half of 2021] | 2021-01 2021-06
[last summer] | 2023-06 2023-08
[last spring] | 2023-03 2023-05
[this summer] | 2024-06 2024-08
[next winter] | 2024-12 2025-02
[winter 2020] | 2019-12 2020-02
[in the winter of 2020/21] | 2020-12 2021-02
[in early 2021] | 2021-01 2021-04
[mid-March 2021] | 2021-03-11 2021-03-20
at [the end of last year] | 2023-09 2023-12
Did it start [in 2021]? | 2021
[from 2010 to 2012] | between 2010 2012
[2010-2012] | between 2010 2012
[the 1998–99] season | between 1998 1999
[on 1963-00-00] | 1963
[on 1944-10-0] | 1944-10
[on Jan, 1 2001] | 2001-01-01
[in May], 5 people came | 2023-05
won [by the 1970] champions | 1970
[by 1970] | until - 1970
the photos [from last summer] | 2023-06 2023-08
[last weekend before April 10, 2023] | 2023-04-08 2023-04-09
salary [2019] | 2019
[In 2019] 5 people came | 2019
I left [in June]. 2021 was hard | 2023-06
[Sept. 2021] | 2021-09
[from now on] | since 2024-04-17 -
[two weeks from now] | 2024-04-29 2024-05-05
[in the last days of May 2021] | 2021-05-25 2021-05-31
[pre-2020] | before - 2019
[between March and May 2021] | between 2021-03 2021-05
[from November to February 2021] | between 2020-11 2021-02
[from March 2021 to May] | between 2021-03 2021-05
[between August 11 and August 15 2023] | between 2023-08-11 2023-08-15
[from 5 to 7 March 2021] | between 2021-03-05 2021-03-07
[March 5-7, 2021] | 2021-03-05 2021-03-07
[from 2019 to the present] | since 2019 -
[before 2020] | before - 2019
[prior to March 2020] | before - 2020-02
[after 5 March 2020] | after 2020-03-06 -
[since last summer] | since 2023-06 -
[from 2020 onwards] | since 2020 -
[until 31 March 2025] | until - 2025-03-31
where do I live [now] | 2024-04-17
[yesterday] | 2024-04-16
[the day before yesterday] | 2024-04-15
[last night] | 2024-04-16
[last week] | 2024-04-08 2024-04-14
[the week before last] | 2024-04-01 2024-04-07
[last weekend] | 2024-04-13 2024-04-14
[this month] | 2024-04
[next year] | 2025
[last May] | 2023-05
[last Wednesday] | 2024-04-10
[next Monday] | 2024-04-22
[on Friday] | 2024-04-12
[on Friday last week] | 2024-04-12
[3 years ago] | 2021
[a couple of months ago] | 2024-02
[a few days ago] | 2024-04-12 2024-04-15
[two weekends ago] | 2024-04-06 2024-04-07
[in the last 30 days] | 2024-03-18 2024-04-17
[over the past year] | 2023-04-17 2024-04-17
I will move [in two months] | 2024-06
[the week before 9 June 2023] | 2023-06-02 2023-06-08
[two weeks after 9 June 2023] | 2023-06-17 2023-06-23
[the Friday before 15 July 2023] | 2023-07-14
[the weekend before 17 July 2023] | 2023-07-15 2023-07-16
[the first week of May 2023] | 2023-05-01 2023-05-07
[in the last week of May 2023] | 2023-05-25 2023-05-31
[the first weekend of August 2023] | 2023-08-05 2023-08-06
Где я жил [в марте 2021]? | 2021-03
[5 марта 2021 года] | 2021-03-05
[5-го марта 2021 г]. | 2021-03-05
[пятого мая] | 2023-05-05
[в 2021 году] | 2021
[в 988 году] | 0988
[в мае] | 2023-05
[прошлым летом] | 2023-06 2023-08
[зимой 2020 года] | 2019-12 2020-02
[в позапрошлом году] | 2022
[на прошлой неделе] | 2024-04-08 2024-04-14
[в прошлую пятницу] | 2024-04-12
[два года назад] | 2022
где я жил [год назад] | 2023
[полгода назад] | 2023-10
[через месяц] | 2024-05
[за последние три месяца] | 2024-01-17 2024-04-17
[в 90-х] | 1990 1999
[в начале 2000-х годов] | 2000 2002
[в XIX веке] | 1800 1899
[во втором квартале 2021 года] | 2021-04 2021-06
[в конце марта 2021] | 2021-03-21 2021-03-31
[с 2010 по 2012 год] | between 2010 2012
[с 5 по 7 марта 2021] | between 2021-03-05 2021-03-07
[с марта по май 2021 года] | between 2021-03 2021-05
[с 2019 года] | since 2019 -
[до 2020 года] | before - 2019
действует [до 5 марта 2030] | until - 2030-03-05
[после 2020] | after 2021 -
[по состоянию на 04.03.2021] | 2021-03-04
[сейчас] | 2024-04-17
[позавчера] | 2024-04-15
"""

NOT_TIMES = """
May I see my address?
This may be wrong
the top 5 may be wrong
May 5 people come?
Who led the march?
Who was in the march on Washington?
What is April's phone?
a letter from April
a gift for June
after April left
Who is Theresa May?
I live in May Street
the rate is 4,2
it costs $2000
it costs 1999.99
from 1500 to 2000 dollars
my rent is 1800
a salary of 2000
we get 1980 a month
two and a half years ago
подарок от Марта
call +1 555 2021
call 555-2021
8 (916) 123-45-67
Room 2021
flight BA 2019
flight BA2019
order F-2021
1600 Pennsylvania Avenue
in 300 words
version 1.2.2021
in her 30s
in 44 BC
in 500 BC
the last year of his reign
what was the last year they won
his last week
the next day
he wrote it in two weeks
What do I do in summer?
after the fall of Rome
every Friday
many years ago
Как зовут Марту?
рейс 2019
за 2000 рублей
много лет назад
before 31 February 2021
2021-13-45
99/99/2021
9999 years ago
in 99999999999999999999
"""


def read(text):
    return find_time(text, today=TODAY, zone=ZONE)


@pytest.mark.parametrize("case", UNDERSTOOD.strip().splitlines())
def test_a_phrase_is_found_with_its_bounds(case):
    marked, expected = case.split(" | ")
    text = marked.replace("[", "").replace("]", "")
    words = expected.split()
    relation = words.pop(0) if words[0].isalpha() else "in"

    phrase = read(text)

    assert (phrase.relation, phrase.first or "-", phrase.last or "-") == (relation, words[0], words[-1])
    assert text[phrase.start : phrase.end] == marked[marked.index("[") + 1 : marked.index("]")]


@pytest.mark.parametrize("text", NOT_TIMES.strip().splitlines())
def test_what_only_looks_like_a_time_is_left_alone(text):
    assert read(text) is None


def test_a_span_is_half_open_in_the_zone_given():
    assert read("in March 2021").span == (
        datetime(2021, 2, 28, 21, tzinfo=UTC),
        datetime(2021, 3, 31, 21, tzinfo=UTC),
    )


def test_a_date_with_two_readings_is_flagged_and_covers_both():
    on, before = read("on 03/04/2021"), read("before 03/04/2021")

    assert (on.first, on.last, on.ambiguous) == ("2021-03-04", "2021-04-03", True)
    assert (before.last, before.ambiguous) == ("2021-04-02", True)
    assert not read("on 04/04/2021").ambiguous


def test_all_times_come_in_order_and_now_and_a_bare_year_give_way():
    text = "Now, who ran Expo 2010 in May 2012?"

    phrases = find_times(text, today=TODAY, zone=ZONE)

    assert [(phrase.first, phrase.present) for phrase in phrases] == [
        ("2024-04-17", True),
        ("2010", False),
        ("2012-05", False),
    ]
    assert read(text) == phrases[2]


def test_a_long_chain_of_parts_does_not_exhaust_the_stack():
    assert read("early " * 5000 + "2021").first.startswith("2021")


FIGURES = "0 1 5 29 31 476 2021 9999 5th 1990s 90-х 2010-12 5-7 03/04/2021 0001-01-01 9999-12-31 ' ? İ ٣ \0"
# One word of each meaning, so that the many forms of a Russian word do not crowd out the rest.
VOCABULARY = [*{meaning: word for word, meaning in WORDS.items()}.values(), *map(" ".join, IDIOMS)]
COMMON = "in the of to before after from last first week year March ago early -"
pieces = st.sampled_from(VOCABULARY) | st.sampled_from(FIGURES.split()) | st.sampled_from(COMMON.split())


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(pieces, max_size=9).map(" ".join), st.dates())
def test_any_text_gives_ordered_phrases_whose_stamps_are_their_span(text, today):
    previous_end = 0
    for phrase in find_times(text, today=today, zone=ZONE):
        assert previous_end <= phrase.start < phrase.end <= len(text)
        assert phrase.first or phrase.last
        assert phrase.span == read_span(phrase.first, phrase.last, ZONE)
        previous_end = phrase.end
