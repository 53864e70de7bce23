name: Ilverin of the Reeds
system: siege
concept: An elf who has had time for hobbies
class: Wizard
level: 7
age: 120
attributes: {str: 8, dex: 13, con: 10, int: 16, wis: 9, cha: 14}
skills:
  Astronomy: {rank: Primary, attribute: int, description: "Charts, calendars and omens"}
  Copyist: {rank: Primary, attribute: int, description: "Scripts, inks and forgeries"}
  Herb Lore: {rank: Primary, attribute: int}
  Flute: {rank: Primary, attribute: cha}
  Eel Catcher: {rank: Secondary, attribute: dex, description: "Traps, punts and marsh paths"}
  Heraldry: {rank: Secondary, attribute: int}
  Cookery: {rank: Tertiary, attribute: wis}
history:
  - {level: 5, skill: Cookery, rank: Secondary}
  - {level: 7, skill: Heraldry, rank: Primary}
gear: [Brass astrolabe, Reed flute, Spellbook wrapped in eelskin]
notes: Is writing a history of the marsh, and has reached its second century.
