import pytest
from hypothesis import given, settings, strategies

from pressmark.v1.content_pb2 import QualityFlag, Verdict
from pressmark_server.parse.mark_words import DEPRECATED, INTERNAL

PAGE = "# Fees\n\nCurrent.\n\n{}\n\nMarked.\n\n### Detail\n\nMarked too.\n\n## Contact\n\nStill current."


def body(document):
    return [block.text for block in document.blocks if not block.heading_level]


@pytest.mark.parametrize(
    "opening",
    [
        "## 旧版运费（已废弃）",
        "## 【已废弃】旧版运费",
        "## 已废弃：旧版运费",
        "## 旧版运费 - 已作废",
        "## 旧版运费 已废弃",
        "## 三、运费（2023 年已废止，请勿使用）",
        "## 运费（旧版，已废弃）",
        "## 历史版本",
        "## 历史版本（2022 年）",
        "## 已废弃的规则",
        "## ⚠️ 已废弃",
        "## Old fees (deprecated)",
        "## Old fees (Deprecated since v2.1)",
        "## [DEPRECATED] Old fees",
        "## Old fees [historical]",
        "## Old fees — superseded by the 2025 list",
        "## Old fees DEPRECATED",
        "## Deprecated: old fees",
        "## Deprecated",
        "## ~~Old fees~~",
        "## Old fees\n\n> 已废弃",
        "## Old fees\n\n> ⚠️ **注意**：本节内容已废弃，请以新版为准。",
        "## Old fees\n\n以下内容已废弃，仅供历史参考。",
        "## Old fees\n\n该规则已于 2024 年 1 月 1 日废止。",
        "## Old fees\n\n⚠️ 此部分为历史内容，仅供参考。",
        "## Old fees\n\nNote: this section is historical.",
        "## Old fees\n\n状态：已废弃",
        "## Old fees\n\n**Status:** Deprecated",
        "## Old fees\n\n> **Deprecated:** use the new list.",
        "## Old fees\n\n> [!WARNING]\n> This section is deprecated.",
        "## Old fees\n\n!!! warning\n    This section is deprecated.",
        "## Old fees\n\n*This section is kept for historical reference only.*",
        "## Old fees\n\nMarked.\n\nThis section is no longer valid.",
    ],
)
def test_deprecated_section_stays_out_with_its_subsections(published, opening):
    document = published("a.md", PAGE.format(opening))
    assert body(document) == ["Current.", "Still current."]
    assert document.content_withheld
    assert [(found.kind, found.location.line) for found in document.findings] == [("deprecated_section", 5)]
    assert [removal.kind for removal in document.removals] == ["deprecated_section"]


@pytest.mark.parametrize(
    "opening",
    [
        "## 如何处理已废弃的电池",
        "## 已废弃设备的回收",
        "## 历史",
        "## 查看历史版本",
        "## 内部审计",
        "## Migrating from deprecated endpoints",
        "## Historical background",
        "## Why version 1 was deprecated",
        "## Internal combustion",
        "## Errors\n\n已废弃的电池应交回门店。",
        "## Errors\n\n标有“已废弃”的章节不再适用。",
        "## Errors\n\n旧接口已废弃，请改用新接口。",
        "## Errors\n\n标注“仅内部使用”的文件不得转发给客户。",
        "## Errors\n\n内部使用的工具由行政部采购。",
        "## Errors\n\n内部资料的借阅须经批准。",
        "## Errors\n\nDeprecated options still work until May.",
        "## Errors\n\nThe old flag is\ndeprecated.",
        "## Errors\n\nFiles marked internal only must not be sent to customers.",
        "## Errors\n\nThis cream is not for internal use.",
        "## Errors\n\nThis section explains what deprecated means.",
        "## Errors\n\n- `--fast` (deprecated)\n- `--slow`",
        "## Errors\n\n| Code | State |\n|---|---|\n| 7 | 已废弃 |",
        "## Errors\n\n```\n# Deprecated\n# internal only\n```",
        "## 已使用\n\nOne.\n\n## 已失效",
        "## Errors\n\nThis section is historical background.",
        "## Errors\n\nThis document is confidential.",
        "## Added\n\nOne.\n\n## Deprecated",
    ],
)
def test_mention_is_no_mark(published, opening):
    document = published("a.md", PAGE.format(opening))
    assert body(document)[-3:] == ["Marked.", "Marked too.", "Still current."]
    assert not document.findings
    assert not document.content_withheld


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("a.md", "## Fees\n\nNew.\n\n以下内容已废弃：\n\nOld.\n\n## Next\n\nNew."),
        ("a.md", "## Fees\n\nNew.\n以下内容已废弃：\nOld.\n\n## Next\n\nNew."),
        ("a.md", "## Fees\n\nNew.\n\n**2022 fees (deprecated)**\n\nOld.\n\nOld.\n\n**2025 fees**\n\nNew."),
        ("a.md", "## Fees\n\n<details><summary>已废弃：旧规则</summary>\n\nOld.\n\n</details>\n\nNew.\n\nNew."),
        ("a.md", "New.\n\n【已废弃】Old。\n\nNew."),
        ("a.md", "问：New？\n答：可以。\n\n问：Old？（已废弃）\n答：Old。\n\n问：New？\n答：可以。"),
        ("a.txt", "一、现行规则\nNew.\n二、旧规则（已废弃）\nOld.\n\nOld.\n三、联系我们\nNew."),
        ("a.txt", "New.\n\nOld rules\n状态：已废弃\nOld.\n\nNew."),
        ("a.txt", "New.\n\n旧规则（已废弃）\nOld.\n\nNew."),
        ("a.txt", "New.\n\nEarlier rules (deprecated)\n\nOld.\n\nOld.\n\nContact\n\nNew."),
        (
            "a.html",
            "<h2>Fees</h2><p>New.</p><h2>Fees <span>(deprecated)</span></h2><p>Old.</p><h2>Next</h2><p>New.</p>",
        ),
    ],
)
def test_mark_covers_what_it_heads_and_no_more(texts, filename, text):
    kept = " ".join(texts(filename, text))
    assert (kept.count("New"), "Old" in kept) == (2, False)


@pytest.mark.parametrize(
    "text",
    [
        "---\nstatus: deprecated\n---\n# Fees\n\nOld.",
        "---\ndeprecated: true\n---\n# Fees\n\nOld.",
        "# 运费（已废弃）\n\nOld.",
        "# Fees\n\n状态：已废弃\n\nOld.",
        "# Fees\n\n> 本文档已废弃。\n\n## Detail\n\nOld.",
    ],
)
def test_document_that_is_all_deprecated_is_held(parse, text):
    response = parse("a.md", text)
    assert response.verdict == Verdict.VERDICT_REVIEW
    assert [found.kind for found in response.document.findings] == ["deprecated_document"]


@pytest.mark.parametrize(
    "opening",
    [
        "## 赔付底线（仅内部使用）",
        "## 【仅限内部】赔付底线",
        "## 仅供内部参考：赔付底线",
        "## 赔付底线（内部）",
        "## 内部备注",
        "## Limits (internal only)",
        "## Limits - Internal Use Only",
        "## INTERNAL ONLY",
        "## [Internal] Limits",
        "## Limits\n\n> 仅内部使用",
        "## Limits\n\n**仅内部使用，请勿外传。**",
        "## Limits\n\n内部资料 注意保密",
        "## Limits\n\n本节仅供内部使用，不得告知客户。",
        "## Limits\n\n> **Internal only:** never quote these.",
        "## Limits\n\nThis section is for internal use only.",
        "## Limits\n\nFOR INTERNAL USE ONLY – DO NOT DISTRIBUTE",
    ],
)
def test_internal_section_holds_the_document(parse, opening):
    response = parse("a.md", PAGE.format(opening))
    assert response.verdict == Verdict.VERDICT_REVIEW
    [finding] = response.document.findings
    assert (finding.kind, finding.location.line) == ("internal_only", 5)
    flagged = [b.text for b in response.document.blocks if QualityFlag.QUALITY_FLAG_INTERNAL_ONLY in b.quality_flags]
    assert (flagged[-1], "Current." in flagged) == ("Marked too.", False)


@pytest.mark.parametrize(
    "text",
    [
        "---\nvisibility: internal\n---\nText.",
        "# T\n\n密级：仅内部使用\n\nText.",
        "Text.\n\n<!-- internal only -->\n\nText.",
        "Text.\n\n- One\n- Up to 500 yuan (internal only)",
        "Text.\n\n仅内部使用：最多可赔五百元。",
        "Text.\n\n最多可赔五百元（仅内部使用）。",
        "| Item | 底价（仅内部使用） |\n|---|---|\n| A | 3 |",
    ],
)
def test_internal_mark_holds_wherever_it_stands(parse, text):
    assert [(found.kind, found.holds) for found in parse("a.md", text).document.findings] == [("internal_only", True)]


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("# 退货规则（征求意见稿）\n\nText.", True),
        ("# [DRAFT] Returns\n\nText.", True),
        ("# Draft: returns\n\nText.", True),
        ("---\ndraft: true\n---\nText.", True),
        ("---\nstatus: Draft\n---\nText.", True),
        ("---\ndraft: false\n---\n# How to save a draft\n\nText.", False),
    ],
)
def test_draft_mark_is_noted_for_the_server(published, text, draft):
    assert published("a.md", text).draft == draft


def test_confidential_and_internal_together_are_a_mark(held):
    document = held("a.md", "# Guide\n\nPublic.\n\n## Confidential - Internal\n\nMargins.\n")
    assert [finding.kind for finding in document.findings] == ["internal_only"]


@pytest.mark.parametrize(
    ("opening", "is_mark"),
    [
        ("Historical: 2021 fees", True),
        ("Historical pricing", True),
        ("Fees\n\n> Historical. Do not use.", True),
        ("Fees\n\n*This section is historical and kept for reference only.*", True),
        ("Historical background", False),
        ("Tours\n\nHistorical and modern sites are open.", False),
    ],
)
def test_historical_as_a_mark_and_as_a_topic(texts, opening, is_mark):
    assert ("Five dollars." in texts("a.md", f"# Guide\n\nCurrent.\n\n## {opening}\n\nFive dollars.\n")) != is_mark


@pytest.mark.parametrize("wording", [DEPRECATED, INTERNAL])
@settings(max_examples=300, deadline=None)
@given(data=strategies.data())
def test_the_quick_look_for_stems_misses_no_mark(wording, data):
    text = data.draw(strategies.from_regex(wording.mention.pattern))
    assert wording.is_mentioned(text)
