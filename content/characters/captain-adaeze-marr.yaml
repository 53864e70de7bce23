name: Captain Adaeze Marr
system: ladder
calling: Last honest airship captain
trouble: Never leaves anyone behind
skills:
  Rapport: Masterly
  Resolve: Expert
  Shooting: Expert
  Observation: Able
  Connections: Able
  Athletics: Able
  Crafts: Trained
  Fighting: Trained
  Insight: Trained
  Learning: Trained
gear: [Flare pistol, Her late navigator's charts]
