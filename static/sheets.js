// The sheet page: its list moves the view without a reload, and keys turn the pages.
(() => {
  const view = document.querySelector("sheet-view");

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-show]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view.setBoxes(JSON.parse(link.dataset.show));
    view.showQuotes();
    view.scrollIntoView({ block: "nearest" });
  });

  // Back from a callout returns to that callout, and not to the whole sheet.
  view.addEventListener("marktaken", (event) => {
    const here = new URL(location);
    here.searchParams.set("box", event.detail.box);
    here.searchParams.delete("within");
    history.replaceState(null, "", here);
  });

  const KEYS = {
    "[": () => document.querySelector("a[rel=prev]")?.click(),
    "]": () => document.querySelector("a[rel=next]")?.click(),
    "/": () => document.querySelector("input[type=search]")?.focus(),
    c: () => document.querySelector("#coverage")?.toggleAttribute("open"),
    w: () => view.toggleWhole(),
  };
  document.addEventListener("keydown", (event) => {
    const chord = event.metaKey || (event.ctrlKey && !event.altKey);
    if (chord || !Object.hasOwn(KEYS, event.key) || event.target.closest("input, textarea, select")) return;
    event.preventDefault();
    KEYS[event.key]();
  });
})();
