"""A party, made as a whole: no two alike, each the best at something, and together fit for the adventure."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from random import Random

from sheetgen.diagnostics import Fault, Place, Problem, SheetgenError, fold, warning
from sheetgen.rules.archetypes import Wish
from sheetgen.rules.audit import Audit
from sheetgen.rules.character import Character, Written
from sheetgen.rules.contenders import Strength, experts, party_rolls, prowess, roll_for
from sheetgen.rules.game import Game
from sheetgen.rules.generating.making import make
from sheetgen.rules.generating.roles import Role, cast, christen, invented, repertoire

MAX_PARTY = 100
MAX_GENERATED_LEVEL = 100

_TRIES_AT_LEGAL, _TRIES_AT_DIFFERENT, _ROUNDS = 8, 60, 4
_FEW_SKILLS = 6
_TABLE = 12
"""A larger party is a stock to choose from, in which not everyone need be the best at something."""


@dataclass(frozen=True)
class Party:
    members: tuple[Audit, ...]
    problems: tuple[Problem, ...]
    """Warnings about the party as a whole."""


def blanks(game: Game, count: int, level: int | None, place: Place) -> list[Character]:
    """Characters of whom nothing is settled but the level, which a game without levels ignores. Raises Fault."""
    if count > MAX_PARTY:
        raise Fault(
            "cannot-generate", f"{count:,} characters are more than the limit of {MAX_PARTY}.", "Ask for fewer."
        )
    level = game.first_level if level is None else level
    if game.levels and level not in game.levels:
        raise Fault(
            "cannot-generate", f"A level in {game.name} is {game.levels}, not {level}.", "Ask for one of those."
        )
    return [Character("", game.id, place, Written("level", str(level), place) if game.levels else None)] * count


def make_party(
    game: Game, written: Sequence[Character], seed: str, wanted: Sequence[Wish] = (), company: Sequence[Audit] = ()
) -> Party:
    """Finishes each of `written`. `company` are members who are made already. Raises Fault or SheetgenError."""
    if len(written) > MAX_PARTY:
        raise Fault("cannot-generate", f"At most {MAX_PARTY} characters can be finished at once.", "Give fewer.")
    for character in written:
        if (level := Audit(game, character).level or 0) > MAX_GENERATED_LEVEL:
            message = f"Characters are generated up to level {MAX_GENERATED_LEVEL}, not {level:,}."
            raise Fault("cannot-generate", message, "Ask for a lower level.")
    return _Casting(game, written, wanted, company, Random(f"{game.id} {seed}")).party()


def _likeness(audit: Audit) -> tuple[Hashable, Hashable]:
    """What two members must not share, and what they had better not: among a few skills, even the names."""
    standing = audit.standing
    skills = {key: held.rank for key, held in standing.skills.items() if held.place}
    exact = frozenset(skills.items()) or (frozenset(standing.scores.items()), frozenset(standing.features))
    return exact, frozenset(skills) if 0 < len(skills) <= _FEW_SKILLS else exact


class _Casting:
    def __init__(
        self, game: Game, written: Sequence[Character], wanted: Sequence[Wish], company: Sequence[Audit], chance: Random
    ) -> None:
        self.game, self.company, self.chance = game, company, chance
        self.one_table = len(written) + len(company) <= _TABLE
        self.claims: dict[str, tuple[Strength, Role | None]] = {}
        """By folded speciality, how good its owner is."""
        trained = [[line for line in audit.skills if line.own] for audit in company]
        for lines in filter(None, trained):
            best = max(lines, key=lambda line: (line.cost, prowess(line.roll)))
            self.claims[fold(best.skill.name)] = prowess(best.roll), None
        covered = {fold(line.skill.name) for lines in trained for line in lines}
        skills = [wish for wish in wanted if game.skills.find(wish.skill) or not game.attributes.find(wish.skill)]
        needed = [wish for wish in skills if fold(wish.skill) not in covered]
        self.roles = cast(game, written, needed, set(self.claims), chance)
        self.members: dict[int, Audit] = {}
        self.concepts: Counter[str] = Counter()

    def party(self) -> Party:
        for place in range(len(self.roles)):
            self._fill(place)
        best, outshone = dict(self.members), self._outshone()
        for turn in range(_ROUNDS):
            if not outshone:
                break
            (self._recast if turn % 2 else self._make_room)(self._outshone())
            if len(now := self._outshone()) < len(outshone):
                best, outshone = dict(self.members), now
        names = christen(self.game, self.roles, (audit.character.name for audit in self.company), self.chance)
        members = [self._dressed(best[place], role, names[place]) for place, role in enumerate(self.roles)]
        hint = "Ask for a smaller party or a higher level, or add skills to the game."
        problems = [
            warning(members[place].character.place, "never-best", f"{names[place]} is not the best at anything.", hint)
            for place in outshone
        ]
        return Party(tuple(members), tuple(problems))

    def _dressed(self, audit: Audit, role: Role, name: str) -> Audit:
        character, concepts = audit.character, role.archetype.concepts
        concept = character.concept or min(
            concepts, key=lambda one: self.concepts[one] + self.chance.random(), default=""
        )
        self.concepts[concept] += 1
        if not concept and role.speciality:
            concept = f"Known for {role.speciality.skill}"
        return Audit(
            self.game, replace(character, name=name, concept=concept, gear=character.gear or role.archetype.gear)
        )

    def _fill(self, place: int) -> None:
        """Raises where no legal character can be made that differs from the rest."""
        game, role = self.game, self.roles[place]
        others = [_likeness(audit) for audit in (*self.company, *(a for at, a in self.members.items() if at != place))]
        rivals = {key: best for key, (best, owner) in self.claims.items() if owner is not role and self.one_table}
        illegal = 0
        for attempt in range(_TRIES_AT_DIFFERENT):
            audit = Audit(game, make(game, self._varied(role, attempt), rivals, self.chance))
            if not audit.legal:
                if (illegal := illegal + 1) >= _TRIES_AT_LEGAL:
                    raise self._refusal(audit, role)
                continue
            kind = int(attempt < _TRIES_AT_LEGAL)
            if role.written.skills or role.written.attributes or all(_likeness(audit)[kind] != o[kind] for o in others):
                self.members[place] = audit
                if role.speciality:
                    best = prowess(roll_for(audit.scope, Wish(role.speciality.skill)))
                    self.claims[fold(role.speciality.skill)] = best, role
                return
        if place not in self.members:
            at_level = f" at level {audit.level}" if game.levels else ""
            message = f"Only {len(others)} characters with different skills could be made for {game.name}{at_level}."
            raise Fault("cannot-generate", message, "Ask for fewer, or give the game more skills or points.")

    def _varied(self, role: Role, attempt: int) -> Role:
        """Each failure strays further from the archetype."""
        if not attempt:
            return role
        role = replace(role, turn=role.turn + attempt)
        archetype, speciality = role.archetype, role.speciality if attempt < _TRIES_AT_LEGAL else None
        if attempt < 3:
            skills = tuple(self.chance.sample(archetype.skills, len(archetype.skills)))
            return replace(role, archetype=replace(archetype, skills=skills, attributes=archetype.attributes[:1]))
        skills = invented(self.game, speciality, self.chance).skills
        return replace(role, archetype=replace(archetype, skills=skills, attributes=()), speciality=speciality)

    def _refusal(self, audit: Audit, role: Role) -> Exception:
        errors = [problem for problem in audit.problems if problem.severity == "error"]
        if role.written.name or role.written.skills or role.written.attributes:
            return SheetgenError(replace(problem, column=problem.column or 1) for problem in errors)
        message = f"No legal character could be made for {self.game.name}. The last try broke this: {errors[0].message}"
        return Fault("cannot-generate", message, "Loosen that rule, or meet it with the game's `pregens`.")

    def _outshone(self) -> list[int]:
        """The members who are not alone at the top in anything."""
        audits = [*(self.members[place] for place in sorted(self.members)), *self.company]
        if not self.one_table or len(audits) < 2:
            return []
        waiting = set(self.members)
        specialities = [
            Wish(role.speciality.skill, kind=role.speciality.kind) for role in self.roles if role.speciality
        ]
        for wish in (*specialities, *party_rolls(self.game, [audit.scope for audit in audits])):
            top = experts([audit.scope for audit in audits], wish) if waiting else []
            waiting -= set(top) if len(top) == 1 else set()
        return sorted(waiting)

    def _make_room(self, outshone: Sequence[int]) -> None:
        """Members who were made before these did not know what to keep clear of."""
        wishes = {at: Wish(one.skill) for at in outshone if (one := self.roles[at].speciality)}
        for place, audit in list(self.members.items()):
            theirs = (wish for at, wish in wishes.items() if at != place and fold(wish.skill) in self.claims)
            if any(prowess(roll_for(audit.scope, wish)) >= self.claims[fold(wish.skill)][0] for wish in theirs):
                self._fill(place)

    def _recast(self, outshone: Sequence[int]) -> None:
        """Gives each the speciality at which the party is weakest."""
        for place in outshone:
            role = self.roles[place]
            spare = [
                wish for wish in (*role.archetype.skills, *repertoire(self.game)) if fold(wish.skill) not in self.claims
            ]
            scopes = [audit.scope for audit in (*self.company, *self.members.values())]
            if spare and not role.written.skills:
                role.duties = [*filter(None, [role.speciality]), *role.duties]
                role.speciality = min(spare, key=lambda w: max(prowess(roll_for(s, Wish(w.skill))) for s in scopes))
                self._fill(place)
