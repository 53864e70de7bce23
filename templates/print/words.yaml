# The words that printing adds, by language. `see` and `page` make "see p. 12".
en: {contents: Contents, index: Index, see: see, page: p., continued: continued, gm: GM only,
  reference: Quick reference, screen: GM screen}
de: {contents: Inhalt, index: Register, see: siehe, page: S., continued: Fortsetzung, gm: Nur für die SL,
  reference: Kurzübersicht, screen: Spielleiterschirm}
el: {contents: Περιεχόμενα, index: Ευρετήριο, see: βλ., page: σ., continued: συνέχεια, gm: Μόνο για τον GM,
  reference: Σύνοψη κανόνων, screen: Οθόνη του GM}
es: {contents: Contenido, index: Índice, see: ver, page: pág., continued: continuación, gm: Solo para el DJ,
  reference: Referencia rápida, screen: Pantalla del DJ}
fr: {contents: Sommaire, index: Index, see: voir, page: p., continued: suite, gm: Réservé au MJ,
  reference: Aide de jeu, screen: Écran du MJ}
it: {contents: Sommario, index: Indice, see: vedi, page: p., continued: continua, gm: Solo per il GM,
  reference: Riferimento rapido, screen: Schermo del GM}
nl: {contents: Inhoud, index: Register, see: zie, page: p., continued: vervolg, gm: Alleen voor de spelleider,
  reference: Overzicht, screen: Spelleidersscherm}
pl: {contents: Spis treści, index: Indeks, see: zob., page: s., continued: ciąg dalszy, gm: Tylko dla MG,
  reference: Skrót zasad, screen: Ekran MG}
pt: {contents: Sumário, index: Índice, see: ver, page: p., continued: continuação, gm: Só para o mestre,
  reference: Referência rápida, screen: Escudo do mestre}
ru: {contents: Содержание, index: Указатель, see: см., page: с., continued: продолжение, gm: Только для ведущего,
  reference: Памятка, screen: Ширма ведущего}
sv: {contents: Innehåll, index: Register, see: se, page: s., continued: fortsättning, gm: Endast för SL,
  reference: Snabbreferens, screen: SL-skärm}
uk: {contents: Зміст, index: Покажчик, see: див., page: с., continued: продовження, gm: Лише для ведучого,
  reference: Пам’ятка, screen: Ширма ведучого}
