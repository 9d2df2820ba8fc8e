"""Finds the times that English and Russian text names. Pure: the caller says what day it is."""

from core.time_phrases.phrases import Relation, TimePhrase, find_time, find_times

__all__ = ["Relation", "TimePhrase", "find_time", "find_times"]
