title: The sheetgen shelf
systems: [cyllian, siege, cyno, moves, ladder, twenty, wild, pool]
