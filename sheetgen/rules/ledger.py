"""A character's making and history, replayed in order against the rules."""

from collections import Counter
from dataclasses import replace

from sheetgen.diagnostics import Fault, Place, fold, nearest, noting, suggest, warning
from sheetgen.rules import growth
from sheetgen.rules.character import Character, Step, Written
from sheetgen.rules.figures import read_number
from sheetgen.rules.game import Feature, Game
from sheetgen.rules.meanings import holding, meanings, of_attribute
from sheetgen.rules.purse import Entry, Purse
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.scope import Scope
from sheetgen.rules.skills import Attribute, Skill
from sheetgen.rules.standing import Held, Standing
from sheetgen.rules.supposing import chosen, filled
from sheetgen.rules.tables import named
from sheetgen.rules.terms import failing_sides
from sheetgen.rules.wording import describe
from sheetgen.rules.world import scope_of, step_cost

MAX_LEVEL = 1000
MAX_RANK = 1000
_MISSPELLING = 0.82


class Ledger:
    """`Ledger(game, character)` replays it all. `problems` is what was broken, `standing` how the character ends."""

    def __init__(self, game: Game, character: Character) -> None:
        self.game, self.character, self.rulebook = game, character, Rulebook(game)
        self.problems = self.rulebook.problems
        self.rulebook.waive(character.waive)
        self.level = game.first_level
        self.day: int | None = None
        self._steps_at: Counter[tuple[str, int]] = Counter()
        if character.level:
            with noting(self.problems, character.level.place):
                self.level = self._read_level(character.level)
        self.standing = Standing(game.first_level if game.starts_at_first_level else self.level, character.place)
        self.scope = scope_of(game, self.standing)
        self.purse = Purse(self.scope, self.rulebook, self.level)
        self._make()
        self.standing.level = min(self.level, game.first_level)
        for step in character.history:
            with noting(self.problems, step.place):
                self._happen(step)
        with noting(self.problems, character.place):
            self._reach(self.level)
        self._test_limits()

    def _read_level(self, written: Written) -> int:
        level, levels = read_number(written.text), self.game.levels
        if not levels:
            raise Fault(
                "unknown-key", f"{self.game.name} has no levels.", "Remove the level, or put it under `fields`."
            )
        if not isinstance(level, int) or not 0 <= level <= MAX_LEVEL:
            message = f"A level is a whole number up to {MAX_LEVEL:,}, not “{written.text}”."
            raise Fault("bad-value", message, "Write it in digits, as in 3.")
        if level not in levels:
            self.rulebook.broken(written.place, "level", f"A level is {levels}, not {level}.", "Correct the level.")
        return level

    def _make(self) -> None:
        game, character = self.game, self.character
        for detail in character.details:
            with noting(self.problems, detail.place):
                self.standing.details[fold(detail.name)] = filled(game.details[fold(detail.name)], detail.text)
        self._first_scores()
        for key, skill in game.skills.listed.items():
            if skill.kind.start is not None:
                self.standing.skills[key] = Held(skill, skill.kind.start, skill.attribute)
        for grant in game.skills.granted:
            with noting(self.problems, character.place):
                if not grant.when or grant.when.holds(self.scope):
                    held = meanings(self.scope).skill_named(grant.skill.text(self.scope))
                    held.rank = grant.rank.read(self.scope, game.skills.ladder.rank_of)
                    self.standing.skills[fold(held.skill.name)] = held
        for step in character.skills:
            with noting(self.problems, step.place):
                self._buy_skill(step, starting=True)
        taken = []
        for written in character.features:
            with noting(self.problems, written.place):
                taken.append((self._take(Step(written.place, feature=written.name), starting=True), written.place))
        for feature, place in taken:
            with noting(self.problems, place):
                self._test_prerequisite(feature, place)
        with noting(self.problems, character.place):
            self.purse.open_play()

    def _attribute(self, name: str) -> Attribute:
        attributes = self.game.attributes
        if attribute := attributes.guess(name):
            return attribute
        hint = suggest(name, dict.fromkeys(word for one in attributes.listed.values() for word in (one.name, one.key)))
        raise Fault("unknown-attribute", f"“{name}” is not an attribute in {self.game.name}.", hint)

    def _first_scores(self) -> None:
        attributes, scores = self.game.attributes, self.standing.scores
        lines: dict[str, int] = {}
        for written in self.character.attributes:
            with noting(self.problems, written.place):
                attribute = self._attribute(written.name)
                if attribute.key in lines:
                    message = f"{attribute.name} is given twice, on line {lines[attribute.key]} and line {written.place.line}."
                    raise Fault("duplicate-key", message, "Keep one of them.")
                lines[attribute.key] = written.place.line
                self._buy_score(attribute, Step(written.place, rank=written.text), starting=True)
        assigned = [scores.get(key, attributes.default) for key in attributes.listed]
        if attributes.array and Counter(assigned) != Counter(attributes.array):
            wanted, has = (
                ", ".join(attributes.ladder.label(score) for score in sorted(filter(_given, some), reverse=True))
                for some in (attributes.array, assigned)
            )
            place = self.character.attributes[0].place if self.character.attributes else self.character.place
            message = f"{attributes.title} start as {wanted}, in any order; these are {has or 'not given'}."
            self.rulebook.broken(place, "array", message, "Put later gains in `history`.")

    def _buy_score(self, attribute: Attribute, step: Step, starting: bool) -> None:
        attributes, scores = self.game.attributes, self.standing.scores
        ladder = attributes.ladder
        before = attributes.start if starting else scores.get(attribute.key, attributes.default)
        if before is None and not starting:
            raise meanings(self.scope).missing(attribute.name, "Add its first score under `attributes`.")
        score = _bounded(ladder.read(step.rank, "score") if step.rank else ladder.after(before), attribute.name)
        what = f"{attribute.name} {ladder.label(score)}"
        if not starting and before is not None and score <= before:
            message = f"{attribute.name} is already {ladder.label(before)}."
            raise Fault("bad-history", message, "A line of history names the higher score that it reaches.")
        scores[attribute.key] = score
        if score not in ladder.span or (before is not None and score < before):
            allowed = replace(ladder.span, low=before) if score in ladder.span else ladder.span
            self.rulebook.broken(step.place, "score", f"{what} is out of range: it can be {allowed}.", "Correct it.")
        elif before is not None and score > before:
            cost = sum(score_cost(self.scope, attribute, each) for each in ladder.steps(before, score))
            self._record(step, Entry(what, step.place, cost, attributes.pool, attribute.key, starting))

    def _skill(self, step: Step) -> Skill:
        skills = self.game.skills
        kind = named(skills.kinds, step.kind) if step.kind else None
        kinds = [one.name for one in skills.kinds.values() if one.name]
        if step.kind and not kind:
            hint = suggest(step.kind, kinds) if kinds else "Remove it: this game has no kinds."
            raise Fault("unknown-name", f"“{step.kind}” is not a kind of skill.", hint)
        held = named(self.standing.skills, step.skill)
        if skill := held.skill if held else skills.find(step.skill):
            if kind and kind is not skill.kind:
                raise Fault("bad-value", f"{skill.name} is {skill.kind.name}, not {kind.name}.", "Remove its `kind`.")
            return skill
        names = [one.name for one in (*skills.listed.values(), *(held.skill for held in self.standing.skills.values()))]
        own = step in self.character.skills
        near = nearest(step.skill, [one.name for one in skills.listed.values()] if own else names, _MISSPELLING)
        message = f"“{step.skill}” is not on the list of {skills.title.lower()}."
        if not skills.open:
            self.rulebook.broken(step.place, "unknown-skill", message, suggest(step.skill, names))
        elif near:
            hint = f"Did you mean {near}? If not, it stands as one of the character's own."
            if "unknown-skill" not in self.rulebook.waived:
                self.problems.append(warning(step.place, "unknown-skill", message, hint))
        speciality = skills.speciality(step.skill)
        if not kind and not speciality and not near and skills.open and len(kinds) > 1:
            hint = f"Give its kind, one of {', '.join(kinds)}: `{step.skill}: {{rank: …, kind: {kinds[-1]}}}`."
            guess = nearest(step.skill, names)
            raise Fault("unknown-skill", message, f"Did you mean {guess}? {hint}" if guess else hint)
        like = skills.find(near) if near else None
        return speciality or skills.unlisted(step.skill.strip(), kind or (like.kind if like else None))

    def _hold(self, step: Step) -> Held:
        skill = self._skill(step)
        key, skills = fold(skill.name), self.standing.skills
        held = skills.get(key) or Held(skill, skill.kind.start, skill.attribute)
        if not held.place:
            skills.pop(key, None)  # So that they stand in the order written.
        skills[key] = held
        held.description = step.description or held.description
        if step.hidden:
            held.skill = replace(held.skill, hidden=True)
        if step.attribute:
            with noting(self.problems, step.place):
                held.attribute = "" if fold(step.attribute) == "none" else self._attribute(step.attribute).key
        return held

    def _buy_skill(self, step: Step, starting: bool) -> None:
        ladder, held = self.game.skills.ladder, self._hold(step)
        name, before = held.skill.name, held.rank
        if starting and held.place:
            message = f"{name} is given twice, on line {held.place.line} and line {step.place.line}."
            raise Fault("duplicate-key", message, "Keep one of them.")
        held.place = held.place or step.place
        if step.rank:
            rank = ladder.read(step.rank)
        elif starting and (before is not None or ladder.single):
            rank = ladder.first if before is None else before
        elif starting:
            raise Fault("missing-key", f"{name} has no rank.", f"Write it as `{name}: {ladder.label(ladder.first)}`.")
        else:
            rank = _bounded(ladder.after(before), name)
        if before is not None and (rank is None or rank < before or (rank == before and not starting)):
            if not starting:
                message = f"{name} is already {ladder.label(before)}."
                raise Fault("bad-history", message, "A line of history names the higher rank that it reaches.")
            message = f"{name} is {ladder.label(before)} for nothing, so it cannot be {ladder.label(rank)}."
            self.rulebook.broken(step.place, "rank", message, "Raise it, or leave it out.")
        held.rank = None if rank is None else _bounded(rank, name)
        if rank is not None and rank != before:
            self._pay_for(held, before, step, starting)

    def _pay_for(self, held: Held, before: int | None, step: Step, starting: bool) -> None:
        assert held.rank is not None
        ladder, key = self.game.skills.ladder, fold(held.skill.name)
        what = held.skill.name if ladder.single else f"{held.skill.name} {ladder.label(held.rank)}"
        top = growth.highest_rank(self.scope, held)
        if top is not None and held.rank > top:
            message = f"{what} is {held.rank - top} above the highest rank, {ladder.label(top)}."
            self.rulebook.broken(step.place, "rank", message, "Lower it.")
        elif before is None and held.rank < ladder.first:
            message = f"{what} is below the lowest rank, {ladder.label(ladder.first)}."
            self.rulebook.broken(step.place, "rank", message, "Raise it, or leave it out.")
        steps = ladder.steps(before, held.rank)
        paid = held.skill.kind.pool in self.game.points
        cost = sum(step_cost(self.scope, held, rank) for rank in steps) if paid else 0
        held.cost, held.steps = held.cost + cost, held.steps + len(steps)
        self._steps_at[key, self.standing.level] += 0 if starting else len(steps)
        via = self._record(step, Entry(what, step.place, cost, held.skill.kind.pool, key, starting))
        facts = {"new": int(before is None), "starting": int(starting), "steps": len(steps), "steps_in_all": held.steps}
        facts["steps_this_level"] = self._steps_at[key, self.standing.level]
        self.rulebook.test("purchase", holding(self.scope, held).but({**facts, "via": via or "none"}), step.place, what)

    def _record(self, step: Step, entry: Entry) -> str:
        ways = tuple(self.game.skills.via)
        via = (chosen(step.via, ways) or "") if ways else step.via
        level = self.standing.level if self.game.levels and not entry.starting else None
        self.purse.record(replace(entry, level=level, day=self.day, via=via, note=step.note))
        if step.via and not via:
            raise Fault("bad-value", f"“{step.via}” is not a way to learn.", suggest(step.via, ways))
        return via

    def _take(self, step: Step, starting: bool) -> Feature:
        features = self.game.features
        if not (feature := named(features, step.feature)):
            hint = suggest(step.feature, [one.name for one in features.values()])
            raise Fault("unknown-feature", f"“{step.feature}” is not a feature in {self.game.name}.", hint)
        if fold(feature.name) in self.standing.features:
            raise Fault("duplicate-key", f"The character already has {feature.name}.", "Keep one of them.")
        if not starting:
            self._test_prerequisite(feature, step.place)
        cost = feature.cost.whole(self.scope)
        self.standing.features[fold(feature.name)] = feature
        self._record(step, Entry(feature.name, step.place, cost, feature.pool, fold(feature.name), starting))
        return feature

    def _test_prerequisite(self, feature: Feature, place: Place) -> None:
        # A feature's own bonus does not help to earn it.
        others = {key: one for key, one in self.standing.features.items() if one is not feature}
        scope = scope_of(self.game, replace(self.standing, features=others))
        if feature.requires and not feature.requires.holds(scope):
            message = f"{feature.name} requires {describe(feature.requires.node, scope)}."
            message = f"{message} {failing_sides(feature.requires, scope)}".strip()
            self.rulebook.broken(place, "prerequisite", message, "Meet that first.")

    def _reach(self, level: int) -> None:
        while self.game.starts_at_first_level and self.standing.level < level:
            self.purse.end_level()
            self.standing.level += 1
        self.standing.level = level

    def _when(self, step: Step) -> None:
        if step.level is not None and not self.game.levels:
            raise Fault("unknown-key", f"{self.game.name} has no levels.", "Remove the level from this line.")
        level = self.level if step.level is None else step.level
        if level > self.level:
            message = f"This happens at level {level}, but the character is level {self.level}."
            raise Fault("bad-history", message, f"Raise the character's `level` to {level}, or correct this line.")
        if level < self.standing.level:
            hint = "Write history oldest first. A line with no level counts as the level reached."
            raise Fault("bad-history", f"Level {level} comes after level {self.standing.level} here.", hint)
        self._reach(level)
        if step.day is not None and step.day != self.day:
            if self.day is not None and step.day < self.day:
                raise Fault(
                    "bad-history", f"Day {step.day} comes after day {self.day} here.", "Write history oldest first."
                )
            self.day = step.day
            if self.game.growth:
                growth.new_day(self.game.growth, self.scope)

    def _happen(self, step: Step) -> None:
        self._when(step)
        if step.successes is not None:
            self._use(step, step.successes)
        elif step.skill:
            self._buy_skill(step, starting=False)
        elif step.attribute:
            self._buy_score(self._attribute(step.attribute), step, starting=False)
        elif step.feature:
            self._take(step, starting=False)
        elif step.note:
            self._record(step, Entry("", step.place))

    def _use(self, step: Step, successes: int) -> None:
        rules, ladder = self.game.growth, self.game.skills.ladder
        if not rules:
            message = f"In {self.game.name}, skills do not grow by use."
            raise Fault("bad-history", message, "Give the `rank` that was bought, in place of `successes`.")
        if step.day is None and rules.daily:
            raise Fault("missing-key", "This use has no day, and gains are capped by the day.", "Add `day: 1`.")
        held = named(self.standing.skills, meanings(self.scope).skill_named(step.skill).skill.name)
        if not held or held.rank is None:
            hint = suggest(step.skill, [one.skill.name for one in self.standing.skills.values()])
            raise Fault("unknown-skill", f"The character has no {step.skill} to succeed with.", hint)
        before, held.place = held.rank, held.place or step.place
        growth.succeed(rules, self.scope, held, successes, step.needed)
        count = f"{successes} {'needed ' * step.needed}success{'es' * (successes != 1)}"
        change = f"{ladder.label(before)} to {ladder.label(held.rank)}" if held.rank != before else "no gain"
        self._record(step, Entry(f"{held.skill.name}, {count}: {change}", step.place))

    def _test_limits(self) -> None:
        character = self.character
        self.rulebook.test("character", self.scope, character.place)
        for held in self.standing.skills.values():
            if held.place and held.rank is not None:
                self.rulebook.test("skill", holding(self.scope, held), held.place, held.skill.name)
        places = {
            one.key: written.place
            for written in character.attributes
            if (one := self.game.attributes.guess(written.name))
        }
        for key, attribute in self.game.attributes.listed.items():
            self.rulebook.test(
                "attribute", of_attribute(self.scope, attribute), places.get(key, character.place), attribute.name
            )


def score_cost(scope: Scope, attribute: Attribute, score: int) -> int:
    """The price of the one step that reaches `score`."""
    attributes = meanings(scope).game.attributes
    inner = holding(scope, replace(meanings(scope).held, attribute=attribute.key))
    return attributes.cost.whole(inner.but({"score": attributes.ladder.value(score, scope)})) if attributes.cost else 0


def _given(score: int | None) -> bool:
    return score is not None


def _bounded(rank: int | None, name: str) -> int:
    if rank is None:
        raise Fault("bad-history", f"{name} can go no higher.", "Remove this line.")
    if abs(rank) > MAX_RANK:
        raise Fault("bad-value", f"{name} is past the limit of {MAX_RANK:,}.", "Correct the number.")
    return rank
