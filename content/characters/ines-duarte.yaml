name: Inês Duarte
system: cyno
concept: A harbour pilot's daughter with light fingers
age: 24
education: 12
language: Portuguese
era: modern
skills:
  Lock Picking: 25%
  Navigation (Sea): 40%
  Pilot (Motorboat): 55%
  Mechanic (Motorboat): 35%
  Swim: 60%
  Bargain: 45%
  Language (English): 40%
history:
  - {day: 1, skill: Lock Picking, successes: 3, needed: yes}
gear: [Tide tables, Roll of picks, Waterproof torch]
