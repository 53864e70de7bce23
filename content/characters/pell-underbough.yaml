name: Pell Underbough
system: twenty
calling: Burglar
level: 5
attributes: {str: 8, dex: 15, con: 13, int: 14, wis: 12, cha: 10}
skills: {Sneak: Proficient, Tinker: Proficient, Notice: Proficient, Missiles: Proficient}
features: [Quick, Leather Coat]
history:
  - {level: 2, skill: Acrobatics, rank: Proficient}
  - {level: 4, attribute: dex, score: 17}
  - {level: 5, skill: Sneak, rank: Expert}
gear: [Sling, Lockpicks, Silk rope]
