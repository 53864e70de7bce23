name: Tomasz Wilk
system: cyno
concept: A retired border guard who still sits facing the door
age: 52
education: 11
language: Polish
era: modern
skills:
  Detect Ambush: 74%
  Detect Lies: 50%
  Firearms: 65%
  Track: 55%
  First Aid: 40%
  Pilot (Car): 60%
  Navigation (Land): 70%
  Language (German): 35%
history:
  - {day: 1, skill: Detect Ambush, successes: 4, needed: yes}
  - {day: 2, skill: First Aid, successes: 1, needed: yes}
gear: [Binoculars, Thermos, An estate car older than his colleagues]
secret: He let one lorry through, once, and has been paid every month since.
