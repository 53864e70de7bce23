name: Sefa Quill
system: cyllian
concept: A scholar who reads the footnotes first
level: 7
attributes: {str: -1, int: +2, wis: +1}
skills:
  Lore: {rank: 2, attribute: int}
  Arcana: {rank: 0, attribute: int}
  Perception: {rank: 1, attribute: wis}
history:
  - {level: 6, skill: Arcana, rank: 1, via: play}
  - {level: 7, skill: Alchemy, rank: 0, attribute: int, via: downtime}
gear: [Three borrowed books, Reading glass, "Chalk, string and sealing wax"]
notes: Expelled from the college for being right too loudly.
