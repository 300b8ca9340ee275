// Keeps the reader's place when the list refreshes, even if rows above it have come or gone.

let places = [];
let focusOrder = [];
let sideways = 0;

document.addEventListener("htmx:beforeSwap", () => {
  const links = [...document.querySelectorAll("#entries tbody th a")];
  const tops = links.map((link) => [link.id, link.getBoundingClientRect().top]);
  // While the head of the list is in view, new rows should be seen arriving.
  places = tops[0]?.[1] < 0 ? tops.filter(([, top]) => top >= 0) : [];
  const at = links.indexOf(document.activeElement);
  focusOrder = at < 0 ? [] : [...links.slice(at), ...links.slice(0, at).reverse()].map((link) => link.id);
  sideways = document.querySelector("#entries .table")?.scrollLeft ?? 0;
});

document.addEventListener("htmx:afterSwap", () => {
  const [id, top] = places.find(([id]) => document.getElementById(id)) ?? [];
  if (id) window.scrollBy(0, document.getElementById(id).getBoundingClientRect().top - top);
  focusOrder.map((id) => document.getElementById(id)).find(Boolean)?.focus({ preventScroll: true });
  document.querySelector("#entries .table")?.scrollTo(sideways, 0);
});
