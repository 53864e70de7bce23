name: Maren Voss
system: cyllian
concept: A smuggler between boats
level: 4
attributes: {dex: +1}
skills:
  Stealth: {rank: 1, attribute: dex}
  Sailing: {rank: 0, kind: professional}
history:
  - {level: 4, skill: Stealth, rank: 2, via: play}
gear: [Oilskin coat, Shuttered lantern, Knife, Forty feet of tarred line]
notes: Knows every landing on the north shore, and is welcome at about half of them.
secret: It was Maren who told the customs men about the Gannet.
