// A link to one finding or RFI names no page of its list. Where the target is not here, the server finds it.

function seek() {
  const sought = location.hash.slice(1);
  const address = new URL(location);
  if (!sought || !document.querySelector(".pager")) return;
  const id = decodeURIComponent(sought);
  if (document.getElementById(id) || (address.searchParams.get("at") === id && !address.searchParams.has("page"))) return;
  address.searchParams.delete("page");
  address.searchParams.set("at", id);
  location.replace(address);
}

window.addEventListener("hashchange", seek);
seek();
