name: Wren Ashby
system: moves
concept: A debt collector for things that are not money
level: 2
attributes: {Nerve: +1, Might: -1, Wits: +1, Charm: 0, Omen: +2}
features: [Born at Midnight]
history:
  - {level: 2, attribute: Charm, score: +1}
gear: [Ledger bound in grey felt, Iron key to no known door]
