from pressmark_server.gate.differences import changes_between


def texts(changes):
    return [(change.before.text, change.after.text) for change in changes.changes]


def test_blocks_are_added_removed_or_changed(parse):
    old = parse("# Refunds\n\nKeep the receipt.\n\nReview above 2000 yuan.\n\nCall us on weekdays.\n")
    new = parse("# Refunds\n\nKeep the receipt.\n\nVouchers: none.\n\nReview above 3000 yuan.\n")
    changes = changes_between(old, new)
    assert texts(changes) == [
        ("", "Vouchers: none."),
        ("Review above 2000 yuan.", "Review above 3000 yuan."),
        ("Call us on weekdays.", ""),
    ]
    assert (changes.added_count, changes.changed_count, changes.removed_count) == (1, 1, 1)
    assert (changes.changes[1].before.location.line, changes.changes[1].after.location.line) == (5, 7)
    assert not changes_between(old, old).ByteSize()


def test_a_sorted_sheet_shows_only_the_row_that_changed(parse):
    old = parse("item,price\nKettle,10\nLamp,20\nMug,30\nNapkin,40\nOven,50\n", "p.csv")
    new = parse("item,price\nOven,50\nNapkin,40\nMug,30\nLamp,25\nKettle,10\n", "p.csv")
    (change,) = changes_between(old, new).changes
    assert (change.before.text, change.after.text) == ("Lamp | 20", "Lamp | 25")
    assert (change.after.row, change.after.location.cell_range) == (5, "A5:B5")


def test_values_that_swap_sections_are_changes(parse):
    old = parse("## North\n\nIt costs 10.\n\n## South\n\nIt costs 20.\n")
    new = parse("## North\n\nIt costs 20.\n\n## South\n\nIt costs 10.\n")
    assert changes_between(old, new).changed_count == 2


def test_a_long_list_of_changes_is_cut_and_still_counted(parse):
    old, new = (parse("item,price\n" + "".join(f"Part {n},{n + k}\n" for n in range(1500)), "p.csv") for k in (0, 1))
    changes = changes_between(old, new)
    assert (len(changes.changes), changes.changed_count, changes.added_count) == (1000, 1500, 0)
    assert all(change.before.row == change.after.row for change in changes.changes)
