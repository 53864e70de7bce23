name: Lark
system: pool
concept: A chimney sweep who kept the keys
vice: The dog races
level: 2
skills: {Creep: 2, Filch: 2, Rig: 1, Mingle: 1, Study: 1}
features: [Second Storey]
history:
  - {level: 2, skill: Charm, rank: 1}
gear: [Brushes and rods, A ring of copied keys]
