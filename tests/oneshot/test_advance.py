from pathlib import Path

import pytest

MAREN = """\
# My smuggler
name: Maren
system: cyllian
level: 4   # after the wreck
attributes: { dex: +1, str: 010 }

skills:
    Stealth: {rank: 1, attribute: dex}
history:
    - {level: 4, skill: Stealth, rank: 2, via: play}  # the customs shed

# Keep this last
notes: 'No'
"""


@pytest.fixture
def advance(run):
    def advanced(text, *arguments):
        Path("a.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        result = run("advance", "a.yaml", *arguments)
        return result, Path("a.yaml").read_bytes() if isinstance(text, bytes) else Path("a.yaml").read_text("utf-8")

    return advanced


def test_only_the_level_and_one_line_change(advance):
    result, text = advance(MAREN, "--level", 5, "--skill", "stealth", "--via", "PLAY")
    line = "    - {level: 5, skill: Stealth, rank: 3, via: play}\n"
    assert text == MAREN.replace("level: 4  ", "level: 5  ").replace("shed\n", "shed\n" + line)
    # 2d6 + 3, then + 4, reach 9 in 26 and 30 rolls of 36.
    assert "Stealth 72% to 83%" in result.stdout
    assert "Points left: 0 of 6" in result.stdout


HEAD = "name: A\nsystem: cyllian\nlevel: 3\n"
CLIMB, RIDE = "{level: 3, skill: Climb, rank: 1}", "{level: 3, skill: Ride}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("gear: [x]", f"gear: [x]\nhistory:\n  - {CLIMB}\n"),
        ("history:  # none yet\ngear: [x]\n", f"history:  # none yet\n  - {CLIMB}\ngear: [x]\n"),
        ("History: []\n", f"History: [{CLIMB}]\n"),
        (f"history: [{RIDE},]\n", f"history: [{RIDE}, {CLIMB},]\n"),
        (f"history: {RIDE}\n", f"history: [{RIDE}, {CLIMB}]\n"),
        (
            "history:\n- level: 3\n  note: |\n    Hi\ngear: x\n",
            f"history:\n- level: 3\n  note: |\n    Hi\n- {CLIMB}\ngear: x\n",
        ),
        ("skills: Ride 1 (dex)\n...\n", f"skills: Ride 1 (dex)\nhistory:\n  - {CLIMB}\n...\n"),
    ],
)
def test_any_layout_of_history(advance, before, after):
    assert advance(HEAD + before, "--skill", "Climb")[1] == HEAD + after


def test_a_new_level_leaves_undated_lines_at_the_old_one(advance):
    text = advance("name: A\nsystem: cyllian\nhistory:\n  - skill: Ride\n  - {skill: Climb}\n", "--level", 2)[1]
    assert (
        text
        == "name: A\nsystem: cyllian\nlevel: 2\nhistory:\n  - level: 1\n    skill: Ride\n  - {level: 1, skill: Climb}\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_byte_order_marks_stay(advance, encoding):
    saved = HEAD.replace("A", "Inês").replace("\n", "\r\n")
    assert advance(saved.encode(encoding), "--level", 4)[1] == saved.replace("3", "4").encode(encoding)


def test_uses_grow_a_skill_as_the_rules_say(advance):
    start = "name: A\nsystem: cyno\nlanguage: none\nskills: {Swim: 74}\n"
    result, text = advance(start, "--skill", "swim", "--successes", 4, "--needed")
    assert "74% to 76%" in result.stdout
    result, text = advance(text, "--skill", "Swim", "--successes", 1, "--day", 2)
    assert "76% to 77%" in result.stdout
    assert text.endswith(
        "  - {day: 1, skill: Swim, successes: 4, needed: yes}\n  - {day: 2, skill: Swim, successes: 1}\n"
    )


def test_scores_and_features(advance):
    text = advance("name: A\nsystem: twenty\n", "--attribute", "con", "--score", 12)[1]
    result, text = advance(text, "--feature", "hardy")
    assert text.endswith("  - {level: 1, attribute: con, score: 12}\n  - {level: 1, feature: Hardy}\n")
    assert "Hit points 10 to 12" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--skill", "Stealth"], 1, "Stealth 3 costs 3"),
        (["--skill", "Stealth", "--rank", 1], 1, "already 2"),
        (["--skill", "Lore", "--via", "play"], 1, "needs downtime"),
        (["--skill", "Climb", "--via", "dream"], 1, "not a way to learn"),
        (["--skill", "Climb", "--successes", 2], 1, "do not grow by use"),
        (["--level", 3], 1, "level 4 already"),
        (["--level", 9, "--feature", "Wings"], 1, "not a feature"),
        (["--rank", 2], 2, "goes with --skill"),
        (["--skill", "Climb", "--dry-run"], 0, "Climb 28% to 42%"),
    ],
)
def test_a_refusal_leaves_the_file_alone(advance, arguments, code, words):
    result, text = advance(MAREN, *arguments)
    assert (result.exit_code, text) == (code, MAREN)
    assert words in result.output


def test_a_failed_write_leaves_the_file_whole(advance, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    result, text = advance(MAREN, "--level", 5)
    assert (result.exit_code, text, [path.name for path in Path().iterdir()]) == (1, MAREN, ["a.yaml"])


def test_with_nothing_to_record_it_lists_what_is_affordable(advance):
    result, text = advance(MAREN)
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert {"Points left: 2 of 5.", "Climb 1 1 Climb 28% to 42%", "Lore 0 (via downtime) 1 Lore 0% to 28%"} <= set(
        lines
    )
    assert "Stealth 3" not in result.stdout
    assert text == MAREN
