"""The text of one paragraph, as it reads with its tracked changes accepted and its hidden text hidden."""

import re
from collections import Counter
from dataclasses import dataclass, field

from pressmark_server.parse.office_parts import Element, is_true, local_name
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.runs import Run, equation_text, join_runs
from pressmark_server.parse.word.styles import VALUE, Format, Style, Styles, W, value

# Stands in the text for a footnote or an endnote. XML cannot hold this character.
NOTE_MARK = "\0"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The symbols that carry a meaning in forms and specifications, by font and code.
_SYMBOLS = {
    "Wingdings": {0x6F: "☐", 0xA8: "☐", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑", 0xE0: "→", 0xE8: "→"},
    "Wingdings 2": {0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
    "Symbol": dict(zip(b"\xa3\xb3\xb1\xb4\xb8\xb0\xb9\xbb\xae-<>=+abdmpDW", "≤≥±×÷°≠≈→−<>=+αβδμπΔΩ", strict=True)),
}
_SENTENCE_END = re.compile(r"(?:[。！？；]|[.!?](?=[\0\"'”’)]*(?:\s+[^a-z\d\s]|\s*$)))[\"'”’)）]*|(?=\n)|$")
_CONTENTS_FIELD = re.compile(r"\s*TOC\b")
# Word's own, for a document that names no size.
DEFAULT_HALF_POINTS = "20"


@dataclass
class Inline:
    runs: list[Run] = field(default_factory=list)
    # How many characters have each size, and how many are not bold.
    sizes: Counter[str] = field(default_factory=Counter)
    plain: int = 0
    # The kind and the id of each note.
    notes: list[tuple[str, str]] = field(default_factory=list)
    drawings: list[Element] = field(default_factory=list)
    in_contents: bool = False

    def add(self, text: str, look: Format) -> None:
        struck = is_true(look.get("strike")) or is_true(look.get("dstrike"))
        self.runs.append(Run(text, struck, look.get("vertAlign") == "superscript"))
        # Authors leave the number and the punctuation of a heading unformatted.
        if letters := sum(map(str.isalpha, text[:100])):
            self.sizes[look.get("sz", DEFAULT_HALF_POINTS)] += letters
            self.plain += 0 if is_true(look.get("b")) else letters

    def text(self) -> str:
        return join_runs(self.runs)


@dataclass
class _Field:
    code: str = ""
    shows_result: bool = False


class InlineReader:
    """One for a document, because a field can run over many paragraphs."""

    def __init__(self, styles: Styles, omissions: Omissions) -> None:
        self._styles = styles
        self._omissions = omissions
        self._fields: list[_Field] = []

    def read(self, parent: Element, style: Style, into: Inline) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._run(child, style, into)
            elif name in ("del", "moveFrom"):
                self._omissions["tracked_deletion"] += 1
            elif name == "oMath":
                into.add(equation_text(child), {})
            elif name == "sdt" and is_placeholder(child):
                self._omissions["placeholder_text"] += 1
            elif not name.endswith("Pr"):
                self.read(child, style, into)

    def end_paragraph(self) -> None:
        """A field whose code is never closed would otherwise swallow the rest of the document."""
        self._fields = [open_field for open_field in self._fields if open_field.shows_result]

    def _run(self, run: Element, style: Style, into: Inline) -> None:
        look = self._styles.of_run(run.find(f"{W}rPr"), style)
        hidden = is_true(look.get("vanish"))
        for child in run:
            name = local_name(child)
            if name == "fldChar":
                into.add("" if hidden else _form_value(child), look)
                self._mark_field(child.get(f"{W}fldCharType"))
            elif name == "instrText" and self._fields:
                self._fields[-1].code += child.text or ""
            elif name == "rPr" or not all(open_field.shows_result for open_field in self._fields):
                continue
            elif hidden:
                self._omissions["hidden_text"] += name != "t" or bool((child.text or "").strip())
            elif name in ("footnoteReference", "endnoteReference"):
                into.notes.append((name.removesuffix("Reference"), child.get(f"{W}id", "")))
                into.runs.append(Run(NOTE_MARK))
            elif name in ("drawing", "pict", "object"):
                into.drawings.append(child)
            elif name == "ruby":
                for base in child.iterfind(f"{W}rubyBase"):
                    self.read(base, style, into)
            else:
                into.add(child.text or "" if name == "t" else _character(child, name), look)
                into.in_contents |= name == "t" and any(_CONTENTS_FIELD.match(one.code) for one in self._fields)

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append(_Field())
        elif self._fields and mark == "separate":
            self._fields[-1].shows_result = True
        elif self._fields:
            self._fields.pop()


def is_placeholder(control: Element) -> bool:
    """Whether a content control still shows its prompt, such as "Click to enter text"."""
    return is_true(value(control, "sdtPr/showingPlcHdr"))


def with_notes(text: str, notes: list[str]) -> str:
    """Puts each note in brackets after the sentence that refers to it, so that they stay in one chunk."""
    plain, placed, start = text.replace(NOTE_MARK, ""), [], 0
    for count, (mark, note) in enumerate(zip(re.finditer(NOTE_MARK, text), notes, strict=True)):
        position = mark.start() - count
        # The mark stands before the full stop in some styles, and after it in others.
        after_stop = re.search(r"[。！？；.!?][\"'”’)）]*$", plain[max(position - 4, 0) : position])
        ending = None if after_stop else _SENTENCE_END.search(plain, position)
        end = max(ending.end() if ending else position, start)
        placed += [plain[start:end], f" [{note}]" if note else ""]
        start = end
    return "".join([*placed, plain[start:]])


def _character(element: Element, name: str) -> str:
    if name != "sym":
        return _CHARACTERS.get(name, "")
    return _SYMBOLS.get(element.get(f"{W}font", ""), {}).get(int(element.get(f"{W}char", "0"), 16) & 0xFF, "")


def _form_value(mark: Element) -> str:
    """A check box or a drop-down list of an old-style form keeps its state in the field's first mark."""
    if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
        return "☒" if is_true(value(box, "checked", value(box, "default"))) else "☐"
    if (choices := mark.find(f"{W}ffData/{W}ddList")) is not None:
        entries = dict(enumerate(entry.get(VALUE, "") for entry in choices.iterfind(f"{W}listEntry")))
        return entries.get(int(value(choices, "result", value(choices, "default", "0"))), "")
    return ""
