# Copy this file for each character. If one breaks a rule, sheetgen says which, and by how much.
name: Tamsin Reed
system: lantern
concept: A lamplighter who is afraid of the dark
level: 2
attributes: {body: 0, wits: +1, heart: +1}

# What she entered play with.
skills:
  Notice: 2
  Climb: 1
  Persuade: 1

# What she has bought since.
history:
  - {level: 2, skill: Sneak, rank: 1}

gear: [Lantern, Long brass pole, Tinderbox]
notes: Has never once let a lamp go out.
secret: She rang the ferry bell on the first night.   # only in the GM's edition
