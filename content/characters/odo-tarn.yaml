name: Odo Tarn
system: cyllian
concept: A village smith, a long way from his village
level: 6
attributes: {str: +2, con: +1, cha: -1}
skills:
  Blacksmithing: {rank: 1, attribute: str}
  Armoring: {rank: 0, attribute: str}
  Survival: {rank: 1, attribute: con}
history:
  - {level: 5, skill: Blacksmithing, rank: 2, via: play}
  - {level: 6, skill: Masonry, rank: 0, attribute: str, via: downtime}
gear: [Sledgehammer, Travelling anvil, A mule named Bishop]
fields: {Hit points: 31}
