"""Whether a transcript has a call's action, number and piece."""

import re

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Words that sound the same, which no listener could tell apart.
SPELLINGS = {
    **{word: str(number) for number, word in enumerate(NUMBERS)},
    "to": "2",
    "too": "2",
    "for": "4",
    "won": "1",
    "twenty": "20",
    "ad": "add",
    "write": "right",
    "higher": "hire",
    "boomie": "boomy",
    "bumi": "boomy",
    "boomi": "boomy",
    "handover": "hand over",
    "facedown": "face down",
}
FILLERS = {"a", "an", "the", "your", "is", "was", "that", "this", "at", "in", "of", "already", "has"}


def words(text):
    text = re.sub(r"twenty.five", "25", text.lower()).replace("timer to", "timer")
    found = (word.removesuffix("s") for word in re.findall(r"[a-z]+|\d+", text) if word not in FILLERS)
    return " ".join(SPELLINGS.get(word, word) for word in found).split()


def key_words(sentence):
    """All but the players' names and the small words. A call that is only a name has none."""
    return words(re.sub(r"\{\w+\}", "", sentence))


def is_understood(sentence, transcript):
    heard = iter(words(transcript))
    return all(word in heard for word in key_words(sentence))
