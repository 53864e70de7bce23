name: Níki Stávrou
system: cyno
concept: A freighter's engineer who talks to the reactor
age: 31
education: 16
language: Greek
era: future
skills:
  Mechanic (Spacecraft): 80%
  Pilot (Spacecraft): 45%
  Navigation (Space): 49%
  Electronics: 65%
  Computers: 55%
  Find Hidden Things: 35%
  Language (Belt Cant): 30%
history:
  - {day: 3, skill: Navigation (Space), successes: 2, needed: yes}
gear: [Patched pressure suit, Multitool, Basil plant in a jar]
