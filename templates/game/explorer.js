// The odds explorer. Every chance comes ready from the build; this only finds the one that was picked.
for (const explorer of document.querySelectorAll("main .explorer")) {
  const places = explorer.dataset.places.split(" ");
  const results = explorer.dataset.results.split(";");
  const pickers = [...explorer.querySelectorAll("select")];

  const show = () => {
    const picked = pickers.reduce((before, picker) => before * picker.length + picker.selectedIndex, 0);
    const [success, ...outcomes] = results[places[picked]].split(" ");
    explorer.querySelector(".explorer-success b").textContent = success;
    explorer.querySelectorAll(".outcome-bars tr").forEach((row, at) => {
      const [chance, width] = outcomes[at].split(",");
      row.querySelector(".number").textContent = chance;
      row.querySelector(".bar span").style.width = `${width}%`;
    });
  };

  explorer.addEventListener("change", show);
  explorer.querySelector(".explorer-pickers").hidden = false;
  explorer.querySelector(".explorer-case").hidden = true;
  show();
}
