"""Which rows of a table are its header, when the file does not say, and which rows label a group of others."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pressmark.v1.content_pb2 import Block, TableQuality
from pressmark_server.parse.tables import Cell, Grid, Locate, table_block

Row = dict[int, Cell]

# The deepest header in the real workbooks that were read has three rows.
MAX_HEADER_ROWS = 4
# Enough rows to tell what a column holds.
SAMPLE_ROWS = 8
# A table this short is usually one chunk, so nothing in it has to be repeated.
SHORT_TABLE_ROWS = 8

_NUMBER = re.compile(r"[^\w]{0,3}(?:[A-Z]{3} ?)?\d[\d\W]*(?:[eET][\d\W]+Z?|[万亿]?元|[年月日][\d\W月日]*|[AP]M)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:年.*|[-/]\d.*)?|\d\d?月.*|\d\d?[-/.]\d\d?[-/.]\d{2,4}")
_DIGITS = re.compile(r"\d+")
# What stands in a column of numbers where there is none.
_NO_VALUE = re.compile(
    r"[-–—/\\*.?]+|n/?a|none|null|nan|tb[acd]|free|included|unlimited|varies|unknown|(?:\w+ )?(?:on|by|upon) \w+"
    r"|无|暂无|待定|未知|不限|不适用|免费|包邮|[面另]议|[询议]价|缺货",
    re.I,
)
_UNIT = re.compile(r"[(（].{1,12}[)）]|[%‰$€£¥￥]|[万亿千]?元|kg|[cmk]m|吨")
_SERIAL = re.compile(r"(\D{0,20}?)(\d+|[一二三四五六七八九十]+|\b(?:[A-F]|(?i:one|two|three|four|five|six))\b)")
_COLUMN_NAME = re.compile(
    r"(?:[\w-]+ ){0,2}(?:name|type|category|item|product|model|plan|add-on|service|feature|region|area|country|city"
    r"|site|location|warehouse|address|department|team|role|title|owner|contact|e-?mail|phone|status|description|details"
    r"|note|remark|comment|question|answer|issue|problem|cause|reason|solution|action|step|term|definition|meaning"
    r"|code|id|field|value|price|fee|cost|rate|amount|quantity|date|time|hours|channel|method|policy|level|priority)s?"
    r"|\w{0,4}(?:名称|姓名|类[型别]|分类|项目|产品|型号|规格|套餐|地区|区域|省份|城市|仓库|地[址点]|部门|[岗职]位|角色|职责"
    r"|(?:负责|联系|责任|审批)人|电话|邮箱|状态|说明|描述|内容|备注|问题|答案|原因|方[法式案]|措施|步骤|术语|[定含]义|[编序]号|代码"
    r"|字段|[单售]价|价格|[运月]费|费[用率]|金额|数量|日期|时[间效限]|渠道|条件|要求|范围|标准|[等级][级别])",
    re.I,
)


def is_number(text: str) -> bool:
    """Also an amount, a percentage, a date or a time."""
    return bool(_NUMBER.fullmatch(text))


def has_digit(text: str) -> bool:
    return bool(_DIGITS.search(text))


def is_lone(row: Row) -> bool:
    """Whether the row is one cell, merged or not."""
    first = next(iter(row.values()))
    return len(row) <= first.column_span and all(cell is first for cell in row.values())


def is_bold(row: Row) -> bool:
    return all(cell.bold for cell in row.values())


def reads_as_names(row: Row) -> bool:
    """Whether the row could name columns: it has no numbers, but for years, months or dates."""
    cells = [cell for _, cell in sorted(row.items())]
    if 2 * sum(bool(_NO_VALUE.fullmatch(cell.text)) for cell in cells[1:]) >= max(len(cells) - 1, 1):
        return False
    numbers = [cell.text for cell in dict.fromkeys(cells) if is_number(cell.text)]
    return not numbers or (len(numbers) > 1 and all(map(_PERIOD.fullmatch, numbers)))


def has_usual_names(row: Row) -> bool:
    """Whether most of the row's cells are what columns are usually called."""
    return 2 * sum(bool(_COLUMN_NAME.fullmatch(cell.text)) for cell in row.values()) > len(row)


def contrasts(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row has words or a period in a column where most of the others have numbers or codes."""
    for column, cell in row.items():
        texts = [other[column].text for other in others if column in other and other[column] is not cell]
        if is_number(cell.text):
            unlike = [bool(_PERIOD.fullmatch(cell.text)) and is_number(t) and not _PERIOD.fullmatch(t) for t in texts]
        elif _NO_VALUE.fullmatch(cell.text):
            unlike = []
        else:
            unlike = list(map(is_number if has_digit(cell.text) else has_digit, texts))
        if 2 * sum(unlike) > len(unlike):
            return True
    return False


def header_row_count(rows: Sequence[Row]) -> int:
    """One row is always data."""
    if (
        len(rows) < 2
        or (_labels(rows[0], rows[1]) and not is_lone(rows[1]))
        or not _is_header(rows[0], rows[1 : 1 + SAMPLE_ROWS])
    ):
        return 0
    count = 1
    while count < min(MAX_HEADER_ROWS, len(rows) - 1) and _continues_header(rows, count):
        count += 1
    return count


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    if all(cell.is_header for cell in row.values()) or (is_bold(row) and not all(map(is_bold, below))):
        return True
    if all(row[min(row)].text.endswith((":", "：")) for row in (row, *below[:1])):
        return False
    numbers = [cell.text for _, cell in sorted(row.items()) if is_number(cell.text)]
    over_words = [
        cell for column, cell in row.items() if _PERIOD.fullmatch(cell.text) and not _holds_values(column, below[:1])
    ]
    return len(over_words) == len(numbers) or contrasts(row, below) or _is_scale(numbers)


def _is_scale(numbers: list[str]) -> bool:
    """Three or more rising values, such as months or quantities."""
    keys = [[digits.zfill(20) for digits in _DIGITS.findall(text)] for text in numbers]
    return len(keys) > 2 and all(before < after for before, after in pairwise(keys))


def _continues_header(rows: Sequence[Row], index: int) -> bool:
    above, row, below = rows[index - 1], rows[index], rows[index + 1 : index + 1 + SAMPLE_ROWS]
    if all(cell.is_header for cell in row.values()) or any(cell is rows[0].get(at) for at, cell in row.items()):
        return True
    first_column = min(min(other) for other in (above, row, *below))
    if is_lone(row) and first_column in row:
        return False
    values = [cell.text for column, cell in row.items() if column != first_column]
    if all(_UNIT.fullmatch(text) for text in values) and contrasts(row, below):
        return True
    numbers = [text for text in values if is_number(text)]
    if not reads_as_names(row) and not (_is_scale(numbers) and is_bold(row) and not all(map(is_bold, below))):
        return False
    splits_merged = any(
        cell is above.get(column + 1) and row.get(column) is not row.get(column + 1) for column, cell in above.items()
    )
    stands_out = is_bold(row) and not all(map(is_bold, below))
    if splits_merged:
        # Word's authors merge cells to even out a grid, over data too.
        repeats_names = len(set(values)) < len(values) and not any(map(has_digit, values))
        is_unlabelled = first_column not in row or (index == 1 and first_column not in above)
        return stands_out or contrasts(row, below) or (repeats_names and is_unlabelled)
    has_gaps = first_column not in row or not row.keys() <= above.keys()
    return contrasts(row, below) and (stands_out or has_gaps or all(map(is_number, _texts(below))))


def _texts(rows: Sequence[Row]) -> Iterator[str]:
    return (cell.text for row in rows for cell in row.values())


def _spread_upper_headers(grid: Grid, header: Sequence[int], body: Sequence[Row]) -> None:
    """CSV has no merged cells: "H1,,H2," over "a,b,a,b" means that H1 and H2 each head two columns."""
    for upper, lower in pairwise(grid.rows[number] for number in header):
        if any(cell.column_span > 1 for cell in upper.values()):
            continue
        # The corner over the row labels heads nothing else.
        columns = sorted(column for column in lower if column > min(*upper, *lower, *body[0]))
        heads = [column for column in columns if column in upper]
        if not heads:
            continue
        # Headings at the right of their columns leave the first column of values bare, and head the last.
        if any(_holds_values(column, body) for column in columns if column < heads[0]):
            if heads[-1] != columns[-1] or len(heads) == 1:
                continue
            columns.reverse()
        starts = [index for index, column in enumerate(columns) if column in upper]
        # The last is no wider than the others: a column of remarks may follow it.
        widest = max((after - before for before, after in pairwise(starts)), default=len(columns))
        for start, stop in pairwise([*starts, starts[-1] + widest]):
            upper.update(dict.fromkeys(columns[start:stop], upper[columns[start]]))


def _holds_values(column: int, body: Sequence[Row]) -> bool:
    return all(is_number(row[column].text) or _NO_VALUE.fullmatch(row[column].text) for row in body if column in row)


def _without_copies(grid: Grid) -> Grid:
    """Forms merge cells to make them larger. A row or column that only continues its neighbour says nothing."""
    rows = grid.rows
    if all(cell.row_span * cell.column_span == 1 for row in rows.values() for cell in row.values()):
        return grid
    kept = {number: row for number, row in rows.items() if row != rows.get(number - 1)}
    needed = {column for row in kept.values() for column, cell in row.items() if cell != row.get(column - 1)}
    return Grid({number: {column: row[column] for column in row.keys() & needed} for number, row in kept.items()})


def headed_tables(grid: Grid, locate: Locate, title: str = "", notes: Sequence[str] = ()) -> list[Block]:
    """The grid as a table. A long one with labelled groups of rows is a table for each, with the label as a note."""
    grid = _without_copies(grid)
    numbers = sorted(grid.rows)
    rows = [grid.rows[number] for number in numbers]
    lines = _title_rows(rows)
    if lines:
        captions = [*filter(None, [title]), *(row[min(row)].text for row in rows[:lines])]
        title, notes, numbers, rows = captions[0], [*captions[1:], *notes], numbers[lines:], rows[lines:]
    count = header_row_count(rows)
    header, body = numbers[:count], numbers[count:]
    _spread_upper_headers(grid, header, [grid.rows[number] for number in body[:SAMPLE_ROWS]])
    blocks = []
    groups = _groups(grid, body)
    for label, group in groups:
        part = Grid({number: grid.rows[number] for number in header + group})
        is_peer = any(_are_peers(title, text) for text in label)
        block = table_block(
            _without_copies(part) if len(groups) > 1 else part,
            locate,
            title=label.pop() if is_peer else title,
            header_rows=count,
        )
        if block and block.table.rows:
            block.table.notes.extend([*notes, *label])
            # Without a header, only a row of a name and its value still says what it is.
            doubtful = not count and len(group) > SHORT_TABLE_ROWS and len(block.table.rows[0].cells) > 2
            block.table.quality = (
                TableQuality.TABLE_QUALITY_HEADER_DOUBTFUL if doubtful else TableQuality.TABLE_QUALITY_COMPLETE
            )
        blocks += [block] if block else []
    return blocks


def _are_peers(title: str, label: str) -> bool:
    """The label of the first group may stand above the header: "Zone 1: …" there, and "Zone 2: …" further down."""
    ours, theirs = (_SERIAL.match(text) for text in (title, label))
    return bool(ours and theirs and ours[1] == theirs[1] and ours[2] != theirs[2])


def _title_rows(rows: Sequence[Row]) -> int:
    """How many rows at the top are one cell each, as Word's authors give a table its title and its unit."""
    count = next((index for index, row in enumerate(rows) if not _labels(row, rows[-1])), 0)
    if not count or count > MAX_HEADER_ROWS or len(rows) < count + 2:
        return 0
    header, body = rows[count], rows[count + 1 :]
    # Where such rows recur and no header follows the first, each labels a group.
    is_header = reads_as_names(header) and (is_bold(header) or contrasts(header, body[:SAMPLE_ROWS]))
    return count - (not is_header and any(_labels(row, header) for row in body[:-1]))


def _labels(row: Row, other: Row) -> bool:
    """Whether the row is a lone cell that starts at the table's left edge."""
    return is_lone(row) and min(row) <= min(other) and row[min(row)].row_span == 1


def _groups(grid: Grid, body: list[int]) -> list[tuple[list[str], list[int]]]:
    if len(body) <= SHORT_TABLE_ROWS:
        return [([], body)]
    left = min(min(grid.rows[number]) for number in body)
    lone = {number for number in body if is_lone(row := grid.rows[number]) and left in row and row[left].row_span == 1}
    labels = {number for number, following in pairwise(body) if number in lone and following not in lone}
    # A row whose other cells are merely empty looks the same, unless the table starts with one.
    if body[0] not in labels or any(is_number(grid.rows[number][left].text) for number in labels):
        labels = {number for number in labels if (cell := grid.rows[number][left]).bold or cell.column_span > 1}
    groups: list[tuple[list[str], list[int]]] = [([], [])]
    for number in body:
        if number in labels:
            groups.append(([grid.rows[number][left].text], []))
        else:
            groups[-1][1].append(number)
    is_certain = len(labels) > 1 or any(grid.rows[number][left].column_span > 1 for number in labels)
    return [group for group in groups if group[1]] if is_certain else [([], body)]
