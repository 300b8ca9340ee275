// Every button of an RFI's form saves all that is typed in it. A link cannot, so it asks first.

const form = document.querySelector("form[data-unsaved]");
const typed = () => JSON.stringify([...new FormData(form)]);

if (form) {
  // After a refusal, the page itself holds words that are not saved.
  const saved = form.dataset.unsaved ? null : typed();
  let sending = false;
  form.addEventListener("submit", () => (sending = true));
  window.addEventListener("pageshow", () => (sending = false));
  window.addEventListener("beforeunload", (event) => {
    if (!sending && typed() !== saved) event.preventDefault();
  });
}

document.querySelector("a[data-download-now]")?.click();
