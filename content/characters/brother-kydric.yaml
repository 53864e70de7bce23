name: Brother Kydric
system: siege
concept: A travelling healer who brews for the abbey
class: Cleric
level: 5
age: 30
attributes: {str: 10, dex: 15, con: 11, int: 11, wis: 12, cha: 13}
skills:
  Healing: {rank: Primary, attribute: wis, description: Field medicine}
  Brewing: Tertiary
history:
  - {level: 3, skill: Brewing, rank: Secondary}
gear: [Oak staff, Satchel of dressings and simples, Small cask of abbey ale, Reliquary on a cord]
notes: Owes the abbey forty crowns.
secret: The relic he carries is a copy.
