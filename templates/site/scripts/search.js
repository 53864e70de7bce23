// Search as you type. Titles and headings answer at once, while the whole text is indexed in the background.
{
  const { element } = sheetgen;
  const SHOWN = 30;
  const PER_PAGE = 3;
  const EXCERPT = 170;
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
  // Scripts that are written without spaces are searched a character at a time.
  const WORD = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}])+/gu;

  const fold = (text) =>
    text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[ßæœøłđðþıς]/g, (letter) => LETTERS[letter])
      .normalize("NFC");
  const words = (text) => fold(text).match(WORD) ?? [];

  const input = element("input", {
    type: "search", placeholder: "Search", "aria-label": "Search", role: "combobox", "aria-controls": "sg-results",
    "aria-expanded": false, "aria-autocomplete": "list", autocomplete: "off", autocapitalize: "off",
    spellcheck: false, enterkeyhint: "go",
  });
  const close = element("button", { type: "button" }, "Close");
  const status = element("p", { class: "search-status", role: "status" });
  const results = element("div", { class: "search-results", id: "sg-results", role: "listbox", "aria-label": "Results" });
  const field = element("div", { class: "search-field" }, input, close);
  const dialog = element("dialog", { class: "search", "aria-label": "Search" }, field, status, results);
  document.body.append(dialog);

  let entries, index, preparing;
  let complete = false;
  let chosen = 0;
  let picked = null;
  let goWhenFound = false;

  const readEntries = () =>
    sheetgen.data.search.flatMap(([address, title, trail, aliases, gm, sections]) => {
      const opening = sections.find(([id]) => !id)?.[2] ?? "";
      const within = sections.filter(([id]) => id).map(([id, name, text]) => ({
        href: `${address}#${encodeURIComponent(id)}`, address, name, text, gm, page: title, trail: title,
      }));
      const teaser = opening || sections.find(([, , text]) => text)?.[2];
      return [{ href: address, address, name: title, text: opening, teaser, gm, aliases, trail, isPage: true }, ...within];
    }).map((entry, id) => Object.assign(entry, { id }));

  const newIndex = (...fields) => new MiniSearch({ fields, tokenize: words, processTerm: (term) => term });

  const pause = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  const fill = async (target) => {
    let since = performance.now();
    for (const entry of entries) {
      target.add(entry);
      if (performance.now() - since > 25) since = await pause().then(() => performance.now());
    }
    return target;
  };

  const prepare = async () => {
    await Promise.all([sheetgen.load("minisearch"), sheetgen.load("search")]);
    entries = readEntries();
    index = await fill(newIndex("name", "aliases", "page"));
    update();
    index = await fill(newIndex("name", "aliases", "page", "text"));
    complete = true;
    update();
  };

  const find = (query) => {
    const phrase = words(query).join(" ");
    const options = { prefix: true, combineWith: "AND", boost: { name: 6, aliases: 4, page: 0.6 } };
    let hits = index.search(query, options);
    if (!hits.length && complete) hits = index.search(query, { ...options, fuzzy: (term) => term.length > 3 && 0.26 });
    for (const hit of hits.slice(0, 400)) {
      const entry = entries[hit.id];
      const name = (entry.plainName ??= words(entry.name).join(" "));
      // Someone who types a rule's name wants that rule, however often other pages mention it.
      hit.tier = name === phrase ? 2 : name.startsWith(phrase) ? 1 : 0;
      if (entry.isPage) hit.score *= 2;
      if (phrase.includes(" ") && fold(entry.text).includes(phrase)) hit.score *= 2;
    }
    hits.sort((a, b) => (b.tier ?? 0) - (a.tier ?? 0) || b.score - a.score);
    const seen = new Map();
    return hits.filter(({ id }) => {
      const { address } = entries[id];
      return seen.set(address, (seen.get(address) ?? 0) + 1).get(address) <= PER_PAGE;
    });
  };

  function* matches(text, terms) {
    for (const word of text.matchAll(WORD)) if (terms.includes(fold(word[0]))) yield word;
  }

  const marked = (text, terms) => {
    const parts = [];
    let end = 0;
    for (const word of matches(text, terms)) {
      parts.push(text.slice(end, word.index), element("mark", {}, word[0]));
      end = word.index + word[0].length;
    }
    return [...parts, text.slice(end)];
  };

  const excerpt = (text, terms) => {
    const first = matches(text, terms).next().value?.index ?? 0;
    const start = first < 60 ? 0 : Math.min(text.indexOf(" ", first - 45) + 1 || first, first);
    const cut = text.slice(start, start + EXCERPT);
    const ending = start + EXCERPT < text.length ? `${cut.replace(/\s\S{0,25}$/, "")}…` : cut;
    return marked((start ? "…" : "") + ending, terms);
  };

  const choose = (number) => {
    const options = [...results.children];
    chosen = (number + options.length) % options.length || 0;
    options.forEach((option, place) => option.setAttribute("aria-selected", place === chosen));
    input.setAttribute("aria-expanded", options.length > 0);
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  };

  const option = ({ id, terms }) => {
    const { href, name, trail, text, teaser, gm } = entries[id];
    return element(
      "a",
      { href: new URL(href, sheetgen.top), role: "option", id: `sg-result-${id}` },
      element("strong", { class: gm ? "to-gm" : "" }, ...marked(name, terms)),
      " ",
      element("small", {}, trail),
      element("p", {}, ...excerpt(text || teaser || "", terms)),
    );
  };

  const update = () => {
    const query = input.value.trim();
    const hits = index && query ? find(query) : [];
    results.replaceChildren(...hits.slice(0, SHOWN).map(option));
    results.setAttribute("aria-busy", !complete);
    choose(Math.max([...results.children].findIndex((link) => link.id === picked), 0));
    if (!query) status.textContent = "Type a rule, a name or a few words.";
    else if (!complete) status.textContent = "Searching…";
    else if (!hits.length) status.textContent = `Nothing matches “${query}”.`;
    else if (hits.length > SHOWN) status.textContent = `The best ${SHOWN} of ${hits.length} results`;
    else status.textContent = hits.length === 1 ? "1 result" : `${hits.length} results`;
    if (goWhenFound) results.children[chosen]?.click();
  };

  const open = () => {
    goWhenFound = false;
    dialog.showModal();
    input.select();
    update();
    preparing ??= prepare().catch(() => {
      preparing = null;
      status.textContent = "The search could not be loaded. Check your connection and open it again.";
    });
  };

  input.oninput = () => {
    [picked, goWhenFound] = [null, false];
    update();
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || ["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (step) {
      choose(chosen + step);
      picked = results.children[chosen]?.id;
    } else if (event.key === "Escape") dialog.close();
    else if (results.children.length) results.children[chosen].click();
    else goWhenFound = !complete;
  };
  dialog.onclick = ({ target }) => {
    if (target !== dialog && target !== close && !target.closest("a")) return;
    goWhenFound = false;
    dialog.close();
  };
  dialog.onclose = () => (goWhenFound = false);
  document.querySelector(".tool-search")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const typing = event.target.closest?.("input, select, textarea");
    if (dialog.open || !(command ? event.key === "k" : event.key === "/" && !typing)) return;
    event.preventDefault();
    open();
  });

  if (document.documentElement.dataset.address === "404.html") {
    const missing = sheetgen.decode(location.hash.slice(1) || location.pathname).replace(/(\/index)?\.\w+$|\/$/, "");
    input.value = words(missing.split("/").pop()).join(" ").replace(/^404$/, "");
  }
}
