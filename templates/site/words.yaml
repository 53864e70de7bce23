# The words that the site adds, by language. {n} stands for a number and {query} for what was typed.
en: {
  rules: Rules, home: Home, menu: Menu, contents: Contents, on_this_page: On this page, in_this_section: In this section,
  linked_from: Linked from, more: "and {n} more", more_pages: More pages, previous: Previous, next: Next,
  downloads: Downloads, pages: "{n} p.", skip: Skip to the text, dark_mode: Dark mode, breadcrumbs: You are here,
  gm_edition: GM edition, gm: GM only, gm_notice: This page is not in the players’ edition.,
  not_found: Page not found, not_found_text: There is no page at this address. It may have been moved or renamed.,
  search: Search, close: Close, search_prompt: "Type a rule, a name or a few words.", recent: Recently found,
  searching: Searching…, results: "Results: {n}", no_results: "Nothing matches “{query}”.", near_results: No exact match. These come closest.,
  search_failed: The search could not be loaded. Check your connection.,
  roll: Roll, chance: Chance, at_least: At least, modifier: Modifier, no_row: The table has no row for this result.}
de: {
  rules: Regeln, home: Start, menu: Menü, contents: Inhalt, on_this_page: Diese Seite, in_this_section: In diesem Abschnitt,
  linked_from: Verlinkt von, more: "und {n} weitere", more_pages: Weitere Seiten, previous: Zurück, next: Weiter,
  downloads: Downloads, pages: "{n} S.", skip: Zum Text springen, dark_mode: Dunkler Modus, breadcrumbs: Du bist hier,
  gm_edition: SL-Ausgabe, gm: Nur für die SL, gm_notice: Diese Seite fehlt in der Spielerausgabe.,
  not_found: Seite nicht gefunden, not_found_text: Unter dieser Adresse gibt es keine Seite. Vielleicht wurde sie verschoben oder umbenannt.,
  search: Suchen, close: Schließen, search_prompt: "Gib eine Regel, einen Namen oder ein paar Wörter ein.", recent: Zuletzt gefunden,
  searching: Suche läuft…, results: "Treffer: {n}", no_results: "Keine Treffer für „{query}“.", near_results: Kein genauer Treffer. Diese sind am ähnlichsten.,
  search_failed: Die Suche konnte nicht geladen werden. Prüfe deine Verbindung.,
  roll: Wurf, chance: Chance, at_least: Mindestens, modifier: Modifikator, no_row: Die Tabelle hat keine Zeile für dieses Ergebnis.}
el: {
  rules: Κανόνες, home: Αρχική, menu: Μενού, contents: Περιεχόμενα, on_this_page: Στη σελίδα, in_this_section: Σε αυτή την ενότητα,
  linked_from: Σύνδεσμοι από, more: "και {n} ακόμη", more_pages: Άλλες σελίδες, previous: Προηγούμενη, next: Επόμενη,
  downloads: Λήψεις, pages: "{n} σ.", skip: Μετάβαση στο κείμενο, dark_mode: Σκοτεινό θέμα, breadcrumbs: Βρίσκεστε εδώ,
  gm_edition: Έκδοση GM, gm: Μόνο για τον GM, gm_notice: Η σελίδα αυτή δεν υπάρχει στην έκδοση των παικτών.,
  not_found: Η σελίδα δεν βρέθηκε, not_found_text: Δεν υπάρχει σελίδα σε αυτή τη διεύθυνση. Ίσως μετακινήθηκε ή μετονομάστηκε.,
  search: Αναζήτηση, close: Κλείσιμο, search_prompt: "Γράψτε έναν κανόνα, ένα όνομα ή λίγες λέξεις.", recent: Πρόσφατα,
  searching: Αναζήτηση…, results: "Αποτελέσματα: {n}", no_results: "Κανένα αποτέλεσμα για «{query}».", near_results: Καμία ακριβής αντιστοιχία. Αυτά είναι τα πλησιέστερα.,
  search_failed: Η αναζήτηση δεν φορτώθηκε. Ελέγξτε τη σύνδεσή σας.,
  roll: Ζαριά, chance: Πιθανότητα, at_least: Τουλάχιστον, modifier: Τροποποιητής, no_row: Ο πίνακας δεν έχει γραμμή για αυτό το αποτέλεσμα.}
es: {
  rules: Reglas, home: Inicio, menu: Menú, contents: Contenido, on_this_page: Esta página, in_this_section: En esta sección,
  linked_from: Enlazada desde, more: "y {n} más", more_pages: Más páginas, previous: Anterior, next: Siguiente,
  downloads: Descargas, pages: "{n} pág.", skip: Saltar al texto, dark_mode: Modo oscuro, breadcrumbs: Estás aquí,
  gm_edition: Edición del DJ, gm: Solo para el DJ, gm_notice: Esta página no está en la edición de los jugadores.,
  not_found: Página no encontrada, not_found_text: No hay ninguna página en esta dirección. Puede que haya cambiado de sitio o de nombre.,
  search: Buscar, close: Cerrar, search_prompt: "Escribe una regla, un nombre o unas palabras.", recent: Recientes,
  searching: Buscando…, results: "Resultados: {n}", no_results: "Nada coincide con «{query}».", near_results: No hay coincidencia exacta. Esto es lo más parecido.,
  search_failed: No se pudo cargar la búsqueda. Comprueba tu conexión.,
  roll: Tirada, chance: Probabilidad, at_least: Al menos, modifier: Modificador, no_row: La tabla no tiene fila para este resultado.}
fr: {
  rules: Règles, home: Accueil, menu: Menu, contents: Sommaire, on_this_page: Cette page, in_this_section: Dans cette section,
  linked_from: Pages liées, more: "et {n} de plus", more_pages: Autres pages, previous: Précédent, next: Suivant,
  downloads: Téléchargements, pages: "{n} p.", skip: Aller au texte, dark_mode: Mode sombre, breadcrumbs: Vous êtes ici,
  gm_edition: Édition du MJ, gm: Réservé au MJ, gm_notice: Cette page ne figure pas dans l’édition des joueurs.,
  not_found: Page introuvable, not_found_text: Il n’y a pas de page à cette adresse. Elle a peut-être été déplacée ou renommée.,
  search: Rechercher, close: Fermer, search_prompt: "Tapez une règle, un nom ou quelques mots.", recent: Résultats récents,
  searching: Recherche…, results: "Résultats : {n}", no_results: "Aucun résultat pour « {query} ».", near_results: Aucun résultat exact. Voici les plus proches.,
  search_failed: La recherche n’a pas pu être chargée. Vérifiez votre connexion.,
  roll: Jet, chance: Chance, at_least: Au moins, modifier: Modificateur, no_row: La table n’a pas de ligne pour ce résultat.}
it: {
  rules: Regole, home: Inizio, menu: Menu, contents: Sommario, on_this_page: Questa pagina, in_this_section: In questa sezione,
  linked_from: Collegata da, more: "e altre {n}", more_pages: Altre pagine, previous: Precedente, next: Successiva,
  downloads: Download, pages: "{n} p.", skip: Vai al testo, dark_mode: Tema scuro, breadcrumbs: Sei qui,
  gm_edition: Edizione del GM, gm: Solo per il GM, gm_notice: Questa pagina non è nell’edizione dei giocatori.,
  not_found: Pagina non trovata, not_found_text: Non c’è nessuna pagina a questo indirizzo. Forse è stata spostata o rinominata.,
  search: Cerca, close: Chiudi, search_prompt: "Scrivi una regola, un nome o qualche parola.", recent: Recenti,
  searching: Ricerca…, results: "Risultati: {n}", no_results: "Nessun risultato per «{query}».", near_results: Nessun risultato esatto. Questi sono i più vicini.,
  search_failed: Impossibile caricare la ricerca. Controlla la connessione.,
  roll: Tiro, chance: Probabilità, at_least: Almeno, modifier: Modificatore, no_row: La tabella non ha una riga per questo risultato.}
nl: {
  rules: Regels, home: Start, menu: Menu, contents: Inhoud, on_this_page: Deze pagina, in_this_section: In dit deel,
  linked_from: Gelinkt vanaf, more: "en nog {n}", more_pages: Meer pagina’s, previous: Vorige, next: Volgende,
  downloads: Downloads, pages: "{n} p.", skip: Naar de tekst, dark_mode: Donkere modus, breadcrumbs: Je bent hier,
  gm_edition: Spelleiderseditie, gm: Alleen voor de spelleider, gm_notice: Deze pagina staat niet in de spelerseditie.,
  not_found: Pagina niet gevonden, not_found_text: Op dit adres staat geen pagina. Misschien is ze verplaatst of hernoemd.,
  search: Zoeken, close: Sluiten, search_prompt: "Typ een regel, een naam of een paar woorden.", recent: Onlangs gevonden,
  searching: Zoeken…, results: "Resultaten: {n}", no_results: "Niets gevonden voor ‘{query}’.", near_results: Geen exact resultaat. Deze komen het dichtst in de buurt.,
  search_failed: Zoeken kon niet worden geladen. Controleer je verbinding.,
  roll: Worp, chance: Kans, at_least: Minstens, modifier: Aanpassing, no_row: De tabel heeft geen rij voor deze uitkomst.}
pl: {
  rules: Zasady, home: Start, menu: Menu, contents: Spis treści, on_this_page: Na tej stronie, in_this_section: W tym dziale,
  linked_from: Linkujące strony, more: "i jeszcze {n}", more_pages: Inne strony, previous: Poprzednia, next: Następna,
  downloads: Do pobrania, pages: "{n} s.", skip: Przejdź do tekstu, dark_mode: Tryb ciemny, breadcrumbs: Jesteś tutaj,
  gm_edition: Wydanie MG, gm: Tylko dla MG, gm_notice: Tej strony nie ma w wydaniu dla graczy.,
  not_found: Nie znaleziono strony, not_found_text: Pod tym adresem nie ma strony. Mogła zostać przeniesiona lub zmienić nazwę.,
  search: Szukaj, close: Zamknij, search_prompt: "Wpisz zasadę, nazwę lub kilka słów.", recent: Ostatnio znalezione,
  searching: Szukanie…, results: "Wyniki: {n}", no_results: "Brak wyników dla „{query}”.", near_results: Brak dokładnych wyników. Oto najbliższe.,
  search_failed: Nie udało się wczytać wyszukiwarki. Sprawdź połączenie.,
  roll: Rzut, chance: Szansa, at_least: Co najmniej, modifier: Modyfikator, no_row: Tabela nie ma wiersza dla tego wyniku.}
pt: {
  rules: Regras, home: Início, menu: Menu, contents: Sumário, on_this_page: Nesta página, in_this_section: Nesta seção,
  linked_from: Citada em, more: "e mais {n}", more_pages: Mais páginas, previous: Anterior, next: Próxima,
  downloads: Downloads, pages: "{n} p.", skip: Ir para o texto, dark_mode: Modo escuro, breadcrumbs: Você está aqui,
  gm_edition: Edição do mestre, gm: Só para o mestre, gm_notice: Esta página não está na edição dos jogadores.,
  not_found: Página não encontrada, not_found_text: Não há página neste endereço. Ela pode ter sido movida ou renomeada.,
  search: Pesquisar, close: Fechar, search_prompt: "Digite uma regra, um nome ou algumas palavras.", recent: Recentes,
  searching: Pesquisando…, results: "Resultados: {n}", no_results: "Nada encontrado para “{query}”.", near_results: Nenhum resultado exato. Estes são os mais próximos.,
  search_failed: Não foi possível carregar a pesquisa. Verifique a sua conexão.,
  roll: Rolagem, chance: Chance, at_least: Pelo menos, modifier: Modificador, no_row: A tabela não tem linha para este resultado.}
ru: {
  rules: Правила, home: Главная, menu: Меню, contents: Содержание, on_this_page: На странице, in_this_section: В этом разделе,
  linked_from: Сюда ссылаются, more: "и ещё {n}", more_pages: Другие страницы, previous: Назад, next: Далее,
  downloads: Файлы, pages: "{n} с.", skip: Перейти к тексту, dark_mode: Тёмная тема, breadcrumbs: Вы здесь,
  gm_edition: Версия ведущего, gm: Только для ведущего, gm_notice: Этой страницы нет в версии для игроков.,
  not_found: Страница не найдена, not_found_text: "По этому адресу нет страницы. Возможно, её переместили или переименовали.",
  search: Поиск, close: Закрыть, search_prompt: "Введите правило, название или несколько слов.", recent: Недавнее,
  searching: Поиск…, results: "Найдено: {n}", no_results: "По запросу «{query}» ничего не найдено.", near_results: Точных совпадений нет. Вот самые близкие.,
  search_failed: Не удалось загрузить поиск. Проверьте соединение.,
  roll: Бросок, chance: Шанс, at_least: Не меньше, modifier: Модификатор, no_row: В таблице нет строки для этого результата.}
sv: {
  rules: Regler, home: Start, menu: Meny, contents: Innehåll, on_this_page: På sidan, in_this_section: I det här avsnittet,
  linked_from: Länkad från, more: "och {n} till", more_pages: Fler sidor, previous: Föregående, next: Nästa,
  downloads: Nedladdningar, pages: "{n} s.", skip: Hoppa till texten, dark_mode: Mörkt läge, breadcrumbs: Du är här,
  gm_edition: SL-utgåva, gm: Endast för SL, gm_notice: Den här sidan finns inte i spelarnas utgåva.,
  not_found: Sidan hittades inte, not_found_text: Det finns ingen sida på den här adressen. Den kan ha flyttats eller bytt namn.,
  search: Sök, close: Stäng, search_prompt: "Skriv en regel, ett namn eller några ord.", recent: Senast hittade,
  searching: Söker…, results: "Träffar: {n}", no_results: "Inga träffar för ”{query}”.", near_results: Ingen exakt träff. De här ligger närmast.,
  search_failed: Sökningen kunde inte läsas in. Kontrollera din anslutning.,
  roll: Slag, chance: Chans, at_least: Minst, modifier: Modifikation, no_row: Tabellen har ingen rad för det här resultatet.}
uk: {
  rules: Правила, home: Головна, menu: Меню, contents: Зміст, on_this_page: На сторінці, in_this_section: У цьому розділі,
  linked_from: Сюди посилаються, more: "і ще {n}", more_pages: Інші сторінки, previous: Назад, next: Далі,
  downloads: Файли, pages: "{n} с.", skip: Перейти до тексту, dark_mode: Темна тема, breadcrumbs: Ви тут,
  gm_edition: Версія ведучого, gm: Лише для ведучого, gm_notice: Цієї сторінки немає у версії для гравців.,
  not_found: Сторінку не знайдено, not_found_text: "За цією адресою немає сторінки. Можливо, її перемістили або перейменували.",
  search: Пошук, close: Закрити, search_prompt: "Введіть правило, назву або кілька слів.", recent: Нещодавнє,
  searching: Пошук…, results: "Знайдено: {n}", no_results: "За запитом «{query}» нічого не знайдено.", near_results: Точних збігів немає. Ось найближчі.,
  search_failed: Не вдалося завантажити пошук. Перевірте з’єднання.,
  roll: Кидок, chance: Шанс, at_least: Щонайменше, modifier: Модифікатор, no_row: У таблиці немає рядка для цього результату.}
