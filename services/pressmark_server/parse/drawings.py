"""Pictures, charts and SmartArt, which Word, Excel and PowerPoint all store in one way (DrawingML)."""

from collections import defaultdict
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Block, BlockType, Location
from pressmark_server.parse import limits, pictures
from pressmark_server.parse.number_formats import GENERAL, displayed
from pressmark_server.parse.office_parts import RELATIONSHIP, Element, Package, attribute, local_name
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.runs import Run, equation_text, join_runs
from pressmark_server.parse.tables import Cell, Grid, table_block

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"


def kept_picture(package: Package, part: str, shape: Element) -> str:
    """The id of the picture that a shape shows, or nothing if the file does not hold it."""
    source = next(shape.iter("{*}blip", "{*}imagedata"), None)
    link = (
        None
        if source is None
        else package.links(part).get(source.get(f"{RELATIONSHIP}embed") or source.get(f"{RELATIONSHIP}id", ""))
    )
    if source is None or not link:
        return ""
    left, top, right, bottom = (
        _share(
            attribute(shape, ".//{*}srcRect", side[0]) or source.get(f"crop{side}", "0"), local_name(source) == "blip"
        )
        for side in ("left", "top", "right", "bottom")
    )
    return pictures.keep(package.read(link.part), (left, top, right, bottom))


def _share(crop: str, is_drawingml: bool) -> float:
    """DrawingML counts in thousandths of a percent, and the older VML in 65,536ths if it ends in "f"."""
    whole = {"%": 100, "f": 65_536}.get(crop[-1], 100_000 if is_drawingml else 1)
    return max(0, float(crop.rstrip("%f")) / whole)


def description(shape: Element) -> str:
    """A shape's alternative text. Word keeps it on the frame around the shape."""
    names = shape.iter("{*}docPr", "{*}cNvPr")
    return next(filter(None, (name.get("descr") or name.get("title") for name in names)), "")


def paragraph_text(paragraph: Element) -> str:
    return join_runs(
        Run(
            _run_text(part),
            struck=attribute(part, f"{A}rPr", "strike", "noStrike") != "noStrike",
            raised=attribute(part, f"{A}rPr", "baseline", "0")[0] not in "0-",
        )
        for part in paragraph
    ).strip()


def _run_text(run: Element) -> str:
    if local_name(run) == "m":
        return " ".join(map(equation_text, run.iter("{*}oMath")))
    return "\n" if run.tag == f"{A}br" else "" if run.get("type") == "slidenum" else run.findtext(f"{A}t") or ""


def shape_text(shape: Element) -> str:
    return "\n".join(filter(None, map(paragraph_text, shape.iter(f"{A}p"))))


def graphic_block(package: Package, part: str, frame: Element, location: Location) -> Block | None:
    """The chart or SmartArt in a frame: a chart as a table of its values, and SmartArt as a list."""
    links = package.links(part)
    if chart := links.get(attribute(frame, ".//{*}chart", f"{RELATIONSHIP}id")):
        return _chart(package.xml(chart.part), location) or image_block(description(frame), location)
    if diagram := links.get(attribute(frame, ".//{*}relIds", f"{RELATIONSHIP}dm")):
        text = "\n".join(_diagram_lines(package.xml(diagram.part)))
        return Block(type=BlockType.BLOCK_TYPE_LIST, text=text, location=location) if text else None
    return None


def chart_title(owner: Element) -> str:
    """The title of a chart or of one of its axes."""
    title = owner.find("{*}title")
    return "" if title is None else " ".join((shape_text(title) or title.findtext(".//{*}v") or "").split())


def _chart(space: Element, location: Location) -> Block | None:
    """A row for each category and a column for each series, from the values that the chart itself keeps."""
    grid = Grid()
    column, previous = 0, dict[int, str]()
    for series in space.iterfind(".//{*}plotArea/*/{*}ser"):
        categories = _points(series, "cat") or _points(series, "xVal")
        if not column or not categories.items() <= previous.items():
            _add_column(grid, column, chart_title(_first(space, "catAx", "dateAx")), categories)
            column, previous = column + 1, categories
        name = series.findtext("{*}tx//{*}v") or ""
        _add_column(grid, column, name, _points(series, "val") or _points(series, "yVal"))
        column += 1
    block = table_block(
        grid, lambda *_: location, title=chart_title(_first(space, "chart")), header_rows=int(0 in grid.rows)
    )
    if block and block.table.rows and (units := list(filter(None, map(chart_title, space.iter("{*}valAx"))))):
        block.table.notes.extend(units)
    return block


def _first(space: Element, *names: str) -> Element:
    return next(space.iter(*(f"{{*}}{name}" for name in names)), space)


def _add_column(grid: Grid, column: int, name: str, points: dict[int, str]) -> None:
    grid.add(Cell(name, 0, column))
    for index, text in points.items():
        grid.add(Cell(text, index + 1, column))


def _points(series: Element, name: str) -> dict[int, str]:
    source = series.find(f"{{*}}{name}")
    if source is None:
        return {}
    levels = [
        {int(point.get("idx", "0")): _point_text(point, level) for point in level.iterfind("{*}pt")}
        for level in source.iter("{*}lvl", "{*}strCache", "{*}strLit", "{*}numCache", "{*}numLit")
    ]
    points = dict(sorted(levels[0].items())) if levels else {}
    # An outer level of categories is named only where it starts.
    for outer in levels[1:]:
        label = ""
        for index, text in points.items():
            label = outer.get(index, label)
            points[index] = f"{label} {text}"
    return points


def _point_text(point: Element, level: Element) -> str:
    text = point.findtext("{*}v") or ""
    if not local_name(level).startswith("num"):
        return text
    series = next(level.iterancestors("{*}ser"))
    # Labels may show the values in a format of their own, for one series or for all of them.
    is_value = next(level.iterancestors("{*}val", "{*}yVal"), None) is not None
    own = "{*}dLbls/{*}numFmt[@sourceLinked='0']"
    labels = attribute(series, own, "formatCode") or attribute(series, f"../{own}", "formatCode") if is_value else ""
    try:
        return displayed(float(text), labels or point.get("formatCode") or level.findtext("{*}formatCode") or GENERAL)
    except ValueError:
        return text


def _diagram_lines(model: Element) -> Iterator[str]:
    texts = {point.get("modelId"): " ".join(shape_text(point).split()) for point in model.iter("{*}pt")}
    children = defaultdict(list)
    for link in sorted(model.iter("{*}cxn"), key=lambda link: int(link.get("srcOrd", "0"))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link.get("destId"))

    def lines(point: str | None, depth: int) -> Iterator[str]:
        limits.check_nesting(depth)
        for child in children.pop(point, []):
            if text := texts.get(child):
                yield f"{'  ' * depth}- {text}"
            yield from lines(child, depth + bool(text))

    return lines(attribute(model, ".//{*}pt[@type='doc']", "modelId"), 0)
