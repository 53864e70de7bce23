# The words that printing adds, by language. `see` and `page` make "see p. 12".
en: {contents: Contents, index: Index, see: see, page: p., continued: continued, gm: GM only}
de: {contents: Inhalt, index: Register, see: siehe, page: S., continued: Fortsetzung, gm: Nur für die SL}
el: {contents: Περιεχόμενα, index: Ευρετήριο, see: βλ., page: σ., continued: συνέχεια, gm: Μόνο για τον GM}
es: {contents: Contenido, index: Índice, see: ver, page: pág., continued: continuación, gm: Solo para el DJ}
fr: {contents: Sommaire, index: Index, see: voir, page: p., continued: suite, gm: Réservé au MJ}
it: {contents: Sommario, index: Indice, see: vedi, page: p., continued: continua, gm: Solo per il GM}
nl: {contents: Inhoud, index: Register, see: zie, page: p., continued: vervolg, gm: Alleen voor de spelleider}
pl: {contents: Spis treści, index: Indeks, see: zob., page: s., continued: ciąg dalszy, gm: Tylko dla MG}
pt: {contents: Sumário, index: Índice, see: ver, page: p., continued: continuação, gm: Só para o mestre}
ru: {contents: Содержание, index: Указатель, see: см., page: с., continued: продолжение, gm: Только для ведущего}
sv: {contents: Innehåll, index: Register, see: se, page: s., continued: fortsättning, gm: Endast för SL}
uk: {contents: Зміст, index: Покажчик, see: див., page: с., continued: продовження, gm: Лише для ведучого}
