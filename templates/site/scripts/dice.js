// Rolling on a table. The results and their weights come ready from the build; this only draws one.
{
  const { element } = sheetgen;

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

  const roll = (button, output) => {
    const result = draw(button.dataset.weights);
    const mine = `[data-roll="${CSS.escape(button.dataset.roll)}"]`;
    const lines = [];
    for (const cell of button.marked ?? []) cell.classList.remove("rolled");
    button.marked = [];
    for (const range of document.querySelectorAll(`main .dice-range${mine}[data-results~="${CSS.escape(result)}"]`)) {
      const entry = entryOf(range);
      button.marked.push(range, ...entry.map(([cell]) => cell));
      lines.push(...describe(entry));
    }
    for (const cell of button.marked) cell.classList.add("rolled");
    if (!button.marked.length) lines.push("The table has no row for this result.");
    const total = element("strong", { class: "dice-total" }, result.replace("-", "−"));
    output.replaceChildren(element("div", {}, total, " ", element("div", { class: "dice-entry" }, ...lines)));
  };

  for (const rolls of document.querySelectorAll(".dice-rolls")) {
    const outputs = [...rolls.querySelectorAll(".dice-roll")].map((button) => {
      const output = element("div", { class: "dice-result", role: "status" });
      button.onclick = () => roll(button, output);
      return output;
    });
    rolls.after(...outputs);
    rolls.hidden = false;
  }
}
