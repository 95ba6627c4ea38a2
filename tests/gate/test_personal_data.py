import pytest

from pressmark_server.gate.personal_data import find_personal_data, kinds_in


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Hello, this is Maria Lopez again.", "name"),
        ("Best regards,\nTom", "name"),
        ("我叫王小明，快递还没到。", "name"),
        ("请转告李女士。", "name"),
        ("Date of birth: 12 March 1990", "birth_date"),
        ("验证码是 482913", "password"),
        ("车牌沪A12345", "licence_plate"),
        ("电话幺三八零零幺三八零零零", "phone_number"),
        ("ann at example dot com", "email_address"),
        ("我住在朝阳区阳光小区", "address"),
        ("Card 4111 1111 1111 1111", "card_number"),
    ],
)
def test_what_redaction_leaves_is_found(text, kind):
    assert kinds_in(text) == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "My name is [NAME], and my number is [PHONE].",
        "Hi Team, the password is wrong since version 2.10.3.4 of 2026-03-01.",
        "Open 192.168.1.1, call 400-820-1234 or write to support@example.com.",
        "退款 3000 元将在三个工作日内寄到您的账户。",
    ],
)
def test_other_text_passes(text):
    assert kinds_in(text) == []


def test_a_table_is_judged_by_row_and_by_what_its_columns_are_called(parse):
    document = parse("姓名,问题\n,无法登录\n欧阳锋,无法退款\n", "13800138000.csv")
    row, title = find_personal_data(document)
    assert (row.row, row.location.cell_range) == (3, "A3:B3")
    assert "title" in title.message
