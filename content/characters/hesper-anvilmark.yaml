name: Hesper Anvilmark
system: siege
concept: A smith who tests her own blades
class: Fighter
level: 3
age: 26
attributes: {str: 16, dex: 15, con: 14, int: 10, wis: 9, cha: 8}
skills:
  Weapon Smith: {rank: Primary, attribute: dex, description: Forging and judging blades}
  Farrier: {rank: Primary, attribute: str, description: Shoeing and calming horses}
  Haggling: {rank: Secondary, attribute: cha}
  Carter: {rank: Secondary, attribute: wis, description: "Draught beasts, axles and roads"}
  Dice Games: {rank: Tertiary, attribute: int}
history:
  - {level: 3, skill: Swimming, rank: Tertiary, attribute: con, note: Learned in a hurry}
gear: [Longsword of her own make, Hammer and tongs, Leather apron]
fields: {Hit points: 24}
