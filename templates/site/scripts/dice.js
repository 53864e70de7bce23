// Rolling on a table. The results and their weights come ready from the build; this only draws one.
{
  const { element, words } = sheetgen;

  const draw = (weights) => {
    const pairs = weights.split(" ").map((pair) => pair.split(":"));
    let left = Math.random() * pairs.reduce((sum, [, weight]) => sum + Number(weight), 0);
    return (pairs.find(([, weight]) => (left -= Number(weight)) < 0) ?? pairs.at(-1))[0];
  };

  /** The cells that go with a range, each with the cell that names it. */
  const entryOf = (range) => {
    const table = range.closest("table");
    if (range.closest(".dice-table")?.matches(".across")) {
      const rows = [...table.rows].filter((row) => row !== range.parentElement && row.cells[range.cellIndex]);
      const named = !range.parentElement.cells[0].matches(".dice-range");
      return rows.map((row) => [row.cells[range.cellIndex], named && row.cells[0]]);
    }
    const entry = [];
    for (let cell = range.nextElementSibling; cell && !cell.matches(".dice-range"); cell = cell.nextElementSibling) {
      entry.push([cell, table.tHead?.rows[0].cells[cell.cellIndex]]);
      if (cell.matches(".chance")) break;
    }
    return entry;
  };

  const describe = (entry) => {
    const filled = entry.filter(([cell]) => !cell.matches(".chance") && (cell.textContent.trim() || cell.firstElementChild));
    return filled.map(([cell, name]) => {
      const label = filled.length > 1 && name && name.textContent.trim();
      return element("span", {}, label ? element("small", {}, `${label} `) : "", ...cell.cloneNode(true).childNodes);
    });
  };

  const rangesOf = (button) => [...document.querySelectorAll(`main .dice-range[data-roll="${CSS.escape(button.dataset.roll)}"]`)];

  const answers = ({ dataset }, total) => {
    const spans = dataset.spans?.split(" ").map((span) => span.split(":")) ?? [];
    const within = ([low, high]) => total >= Number(low || -Infinity) && total <= Number(high || Infinity);
    return spans.some(within) || dataset.results.split(" ").includes(String(total));
  };

  const minus = (number) => String(number).replace("-", "−");

  /** For a table whose rows show that something is added to the dice. */
  const stepper = () => {
    const shown = element("output", {}, "+0");
    const group = element("span", { class: "dice-modifier", role: "group", "aria-label": words.modifier });
    const step = (by, sign) => {
      const button = element("button", { type: "button", "aria-label": `${sign}1` }, sign);
      button.onclick = () => (shown.value = ((group.amount += by) < 0 ? "" : "+") + minus(group.amount));
      return button;
    };
    group.append(element("small", {}, words.modifier), step(-1, "−"), shown, step(1, "+"));
    return Object.assign(group, { amount: 0 });
  };

  const roll = (button, output, modifier) => {
    const drawn = Number(draw(button.dataset.weights));
    const result = drawn + modifier;
    const lines = [];
    for (const cell of button.marked ?? []) cell.classList.remove("rolled");
    button.marked = [];
    for (const range of rangesOf(button).filter((cell) => answers(cell, result))) {
      const entry = entryOf(range);
      button.marked.push(range, ...entry.map(([cell]) => cell));
      lines.push(...describe(entry));
    }
    for (const cell of button.marked) cell.classList.add("rolled");
    if (!button.marked.length) lines.push(words.no_row);
    if (modifier) lines.push(element("span", {}, element("small", {}, `${minus(drawn)} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)}`)));
    const total = element("strong", { class: "dice-total" }, minus(result));
    output.replaceChildren(element("div", {}, total, " ", element("div", { class: "dice-entry" }, ...lines)));
    output.scrollIntoView({ block: "nearest" });
  };

  for (const rolls of document.querySelectorAll(".dice-rolls")) {
    const outputs = [...rolls.querySelectorAll(".dice-roll")].map((button) => {
      const output = element("div", { class: "dice-result", role: "status" });
      const modifier = rangesOf(button).some((cell) => cell.dataset.spans) ? stepper() : null;
      if (modifier) button.after(modifier);
      button.onclick = () => roll(button, output, modifier?.amount ?? 0);
      return output;
    });
    rolls.after(...outputs);
    rolls.hidden = false;
  }
}
