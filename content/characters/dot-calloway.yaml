name: Dot Calloway
system: wild
concept: A mail pilot who lands where there are no fields
level: 2
attributes: {Agility: d8, Brains: d6, Grit: d8, Muscle: d4, Presence: d4}
skills: {Driving: d10, Shooting: d8, Repair: d6, Notice: d6, Survival: d4, Brawling: d4}
features: [Blunt]
history:
  - {level: 2, feature: Crack Shot}
gear: [Revolver, Flying helmet, A sack of other people's letters]
