"""What there can be to say of a place in a scan. This module is cheap to import."""

from enum import Enum


class Stake(Enum):
    """What a wrong character would change."""

    DATE = "a date"
    CODE = "a product code"
    AMOUNT = "an amount"
    NEGATION = "a negation"
    TABLE_HEADER = "a table's header"


class Flaw(Enum):
    """What is wrong with the picture."""

    ILLEGIBLE = "has text that could not be read with confidence"
    BLUR = "is blurred"
    SHADOW = "has a shadow over its text"
    STAMP = "has a stamp over its text"
