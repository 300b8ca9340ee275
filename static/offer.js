// The key A accepts the earlier answer that an item's page offers.

const button = document.getElementById("accept-offer");
button.querySelector("span").hidden = false;

document.addEventListener("keydown", (event) => {
  // A held key must not run on through the items that follow.
  const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (plain && event.key.toLowerCase() === "a" && !event.target.closest("input, textarea, select")) button.click();
});
