from collections import Counter

from browsing import PHONE
from playwright.sync_api import expect

# Rolls once for each of `count` evenly spaced values of Math.random, which makes the tally exact.
_SWEEP = """(button, count) => Array.from({length: count}, (_, step) => {
  Math.random = () => (step + 0.5) / count;
  button.click();
  const table = button.closest(".dice-table");
  const marked = [...table.querySelectorAll(".rolled:not(.dice-range, .chance)")].map((cell) => cell.textContent);
  return [table.querySelector(".dice-total").textContent, ...marked].join(" ");
})"""


def sweep(page, table, count):
    return Counter(page.locator(".dice-table").nth(table).locator(".dice-roll").evaluate(_SWEEP, count))


def test_rolls_fall_as_two_dice_do_and_mark_their_row(top, visit):
    page = visit(top + "world/tables.html")
    totals = [a + b for a in range(1, 7) for b in range(1, 7)]
    expected = Counter(f"{total} {'Rain' if total < 7 else 'Fog' if total == 7 else 'Sun'}" for total in totals)
    assert sweep(page, 0, 36) == expected


def test_a_tap_rolls_and_reads_out_the_row(top, visit):
    page = visit(top + "rules/spells.html", PHONE)
    page.evaluate("() => { Math.random = () => 0.999 }")
    page.get_by_role("button", name="Roll d100").tap()
    expect(page.locator(".dice-result")).to_have_text("100 Spell LevitateEffect Float.")
    expect(page.locator(".dice-result")).to_be_in_viewport()


def test_side_by_side_pairs_are_one_roll(disk, visit):
    assert sweep(visit(disk + "world/tables.html"), 1, 4) == Counter(["1 Red", "2 Green", "3 Blue", "4 Grey"])


def test_a_modifier_reaches_rows_beyond_the_dice(disk, visit):
    page = visit(disk + "world/tables.html")
    expect(page.get_by_role("group", name="Modifier")).to_have_count(1)
    page.get_by_role("button", name="−1").click(click_count=2)
    assert list(sweep(page, 2, 6)) == ["−1 Hostile", "0 Hostile", "1 Wary", "2 Wary", "3 Wary", "4 Wary"]
    page.get_by_role("button", name="+1").click(click_count=5)
    expect(page.locator(".dice-modifier output")).to_have_text("+3")
    assert list(sweep(page, 2, 6)) == ["4 Wary", "5 Wary", "6 Wary", "7 Warm", "8 Warm", "9 Warm"]


def test_a_result_with_no_row_says_so(build, visit):
    site = build({"index.md": "| d4 | Find |\n|-|-|\n| 1 | Coin |\n| 2 | Key |\n| 4 | Gem |"})
    page = visit((site.out / "index.html").as_uri())
    page.evaluate("() => { Math.random = () => 0.6 }")
    page.click(".dice-roll")
    expect(page.locator(".dice-result")).to_have_text("3 The table has no row for this result.")


def test_dice_in_prose_show_their_odds_on_hover(top, visit):
    page = visit(top + "index.html")
    page.hover(".dice")
    # 6 of 36 rolls make 7, and 21 make at least that.
    expect(page.locator(".popup tbody tr").nth(5).locator("th, td")).to_have_text(["7", "", "17%", "58%"])
    page.keyboard.press("Escape")
    expect(page.locator(".popup")).to_be_hidden()


def test_odds_open_on_a_tap_and_stay_on_the_screen(disk, visit):
    page = visit(disk + "index.html", PHONE)
    page.tap(".dice")
    expect(page.locator(".popup")).to_be_in_viewport(ratio=1)
    page.tap("h1")
    expect(page.locator(".popup")).to_be_hidden()
