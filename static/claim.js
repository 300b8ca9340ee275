// Holds an item while its page is open, and gives it back on leaving. The server enforces the claim either way.

// The shortest lease is a minute, and a browser wakes a hidden tab about that often.
const RENEW_MS = 20_000;

const notice = document.querySelector("[data-hold]");
const controls = document.getElementById("decision-controls");
const body = new URLSearchParams({
  csrfmiddlewaretoken: controls.form.elements.csrfmiddlewaretoken.value,
  seen: controls.form.elements.seen.value,
});
let started = false;
let submitting = false;
let shown = null;

async function hold() {
  // A preloaded page, or a tab opened behind this one, is not someone starting work.
  started ||= !document.hidden && !document.prerendering;
  if (!started || submitting) return;
  const response = await fetch(notice.dataset.hold, { method: "POST", body }).catch(() => null);
  // An outage or a lost session says nothing about the claim, and reloading would lose what was typed.
  if (!response || response.redirected || ![200, 409].includes(response.status)) return;
  const html = await response.text();
  if (html !== shown) notice.innerHTML = shown = html;
  for (const part of [controls, ...document.querySelectorAll("[form=decision]")]) part.disabled = !response.ok;
}

setInterval(hold, RENEW_MS);
document.addEventListener("visibilitychange", () => document.hidden || hold());
document.addEventListener("prerenderingchange", hold);
window.addEventListener("pageshow", (event) => {
  submitting = false;
  if (event.persisted) hold();
});
// These forms settle the claim themselves, or come back to this page with an error.
document.querySelector("main").addEventListener("submit", () => (submitting = true));
window.addEventListener("pagehide", () => {
  if (started && !submitting) navigator.sendBeacon(notice.dataset.leave, body);
});
hold();
