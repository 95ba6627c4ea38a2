"""The conflicts between two documents, in time that grows with their length and not with its square."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.gate.conflicts.contexts import Relation, Scopes, are_apart, relation
from pressmark_server.gate.conflicts.fingerprints import SHARED_BY_CANDIDATES, fingerprints
from pressmark_server.gate.conflicts.judging import AGREE, judge, scopes_of
from pressmark_server.gate.conflicts.statements import Row, Statement, statements

# Of the statements that share one fingerprint, and of those that are like one statement, so many are looked at.
_MOST_WITH_A_FINGERPRINT, _MOST_JUDGED = 16, 8


class Claims:
    """What a document says, ready to be compared."""

    def __init__(self, document: ParsedDocument, scopes: Scopes = frozenset()) -> None:
        self.statements = list(statements(document, scopes))
        self.fingerprints = fingerprints(self.statements)
        self.having: dict[int, list[int]] = {}
        for index, prints in enumerate(self.fingerprints):
            for fingerprint in prints:
                self.having.setdefault(fingerprint, []).append(index)

    def like(self, prints: list[int]) -> list[Statement]:
        counts = Counter(chain.from_iterable(self.having.get(one, ())[:_MOST_WITH_A_FINGERPRINT] for one in prints))
        # Those in the same context, whatever else was cut off.
        counts.update(self.having.get(prints[0], [])[:_MOST_WITH_A_FINGERPRINT] * len(prints))
        best = counts.most_common(_MOST_JUDGED)
        return [self.statements[index] for index, count in best if count >= SHARED_BY_CANDIDATES]


class Conflict(NamedTuple):
    own: Statement
    other: Statement
    # "amount", "date" or "negation".
    difference: str


class Comparison(NamedTuple):
    conflicts: list[Conflict]
    # The first document's statements that the second makes too.
    agreed: set[Statement]


def compare(own: Claims, other: Claims) -> Comparison:
    """A statement that both make is in no conflict: with those like it, it is one of a series, such as of tiers."""
    touched = sorted({index for one in own.having.keys() & other.having.keys() for index in own.having[one]})
    agreed: set[Statement] = set()
    confirmed: set[Statement] = set()
    open_pairs: list[tuple[Statement, list[Statement]]] = []
    for index in touched:
        statement, alike = own.statements[index], other.like(own.fingerprints[index])
        if twin := next((one for one in alike if one not in confirmed and _agree(statement, one)), None):
            agreed.add(statement)
            confirmed.add(twin)
        else:
            open_pairs.append((statement, alike))
    conflicts = []
    agreeing_rows = Counter(statement.block.id for statement in agreed if statement.row)
    for statement, alike in open_pairs:
        if statement.row:
            is_copy = 2 * agreeing_rows[statement.block.id] >= statement.block.table.row_count
        else:
            is_copy = 2 * len(agreed) >= len(own.statements)
        verdicts = [(one, judge(statement, one, is_copy)) for one in alike]
        if all(verdict != AGREE for _, verdict in verdicts):
            found = (Conflict(statement, one, verdict) for one, verdict in verdicts if verdict and one not in confirmed)
            if conflict := next(found, None):
                conflicts.append(conflict)
    return Comparison(conflicts, agreed)


def _agree(one: Statement, other: Statement) -> bool:
    if _claim(one) == _claim(other):
        is_sibling = relation(one.context, other.context) == Relation.SIBLINGS
        return not is_sibling and not are_apart(scopes_of(one), scopes_of(other))
    return judge(one, other, is_copy=False) == AGREE


def _claim(statement: Statement) -> object:
    if isinstance(statement, Row):
        return {name: cell.claim for name, cell in statement.cells.items()}
    return statement.phrase.claim
