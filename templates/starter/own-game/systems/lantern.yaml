# A whole game. Its rules pages, odds and character sheets are all made from this file.
name: Lantern
about: A small game of two dice, for stories in which the light is running out.

# What is rolled, and how it is read. `margin` is the total less the target.
checks:
  task:
    about: Roll when failing would be interesting.
    total: 2d6 + skill + attribute
    target: difficulty
    outcomes:
      Failure: {when: margin < 0, about: "You fail, and things get worse."}
      Success: {when: margin < 4, about: You do it.}
      Triumph: {when: margin >= 4, about: "You do it, and gain something more."}
    success: [Success, Triumph]

difficulties:
  Easy: 6
  Tricky: 8
  Hard: 10
  Desperate: 12

levels: 1-5

attributes:
  default: 0
  scores: -1 to 2
  list:
    body: Body
    wits: Wits
    heart: Heart

skills:
  ranks: 0-3
  cost: rank   # of each step up, so reaching rank 2 costs 1 + 2
  list:
    Climb: {attribute: body, about: "Get up, down or across."}
    Fight: {attribute: body, about: Stand your ground.}
    Notice: {attribute: wits, about: See it in time.}
    Sneak: {attribute: wits, about: Go unseen.}
    Persuade: {attribute: heart, about: Win them over.}
    Endure: {attribute: heart, about: Keep going in the dark.}

points:
  earned: 4 + 2 * level

# Rules that a character must keep.
limits:
  nobody is good at everything:
    require: body + wits + heart <= 2
    says: Attributes add up to 2 at most.

# Boxes to tick on the sheet.
tracks:
  Wounds: {boxes: 4 + body, about: "When they are full, you are out of the scene."}
  Oil: {boxes: 6, about: Tick one for each hour that the lantern burns.}

# These are tested on every build, so a slip in the rules cannot go unnoticed.
examples:
  - says: With nothing to add, two dice reach 8 in 15 rolls out of 36.
    expect: chance(skill=0, attribute=0, difficulty=8) == 15 in 36
