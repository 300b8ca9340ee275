// A change in the list shows its spot in the overlay and in each issue.
const list = document.querySelector("[data-placement]");
const [scale, ...shift] = JSON.parse(list.dataset.placement);
const views = Object.fromEntries([...document.querySelectorAll("[data-shown]")].map((pane) => [pane.dataset.shown, pane.querySelector("sheet-view")]));

function showChosen() {
  const chosen = list.querySelector("[aria-current]");
  if (!chosen) return;
  const shown = document.querySelector("[name=shown]:checked").value;
  let box = JSON.parse(chosen.dataset.box);
  if (shown === "old") box = JSON.parse(chosen.dataset.oldBox ?? "null") ?? box.map((edge, at) => (edge - shift[at % 2]) / scale);
  views[shown].setBoxes([box]);
  views[shown].showQuotes();
}

list.addEventListener("click", (event) => {
  const button = event.target.closest("[data-box]");
  if (!button) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "true");
  showChosen();
});
// A view that was hidden learns its size a frame later.
document.querySelector("[role=radiogroup]").addEventListener("change", () => requestAnimationFrame(() => requestAnimationFrame(showChosen)));
