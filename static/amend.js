// Adds a drawn box to the draft without a reload, which would lose the zoom, and keeps the draft in the tab.

import { Draft, recall, remember } from "./drafts.js";
import { askFirst } from "./publishing.js";

const form = document.getElementById("own-finding");
const view = document.querySelector("sheet-view");
const drafted = document.getElementById("drafted");
const boxesKey = `${form.dataset.draft}:boxes`;
const sheet = `${view?.dataset.place}:${view?.dataset.page}`;
// One at a time, since each request starts from the boxes that the last one left.
let turn = Promise.resolve();
let agreed = false;

const rememberBoxes = () => remember(boxesKey, new FormData(form).getAll("box"));

/** In the form from now on, so that a request that fails loses no box. */
function include(box) {
  drafted.append(Object.assign(document.createElement("input"), { type: "hidden", name: "box", value: box }));
}

async function redraw(removed = "") {
  const body = new FormData(form);
  body.set("remove", removed);
  body.set("sheet", sheet);
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const drawnSince = new FormData(form).getAll("box").filter((box) => !body.getAll("box").includes(box));
  drafted.replaceChildren(...page.getElementById("drafted").children);
  drawnSince.forEach(include);
  rememberBoxes();
  view.setBoxes(JSON.parse(page.querySelector("sheet-view").dataset.boxes));
}

function sayUnanswered() {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = "This list is out of date, but every box is kept. Check the connection, and that you are signed in.";
  drafted.append(notice);
}

function queue(removed) {
  turn = turn.then(() => redraw(removed)).catch(sayUnanswered);
}

function restoreBoxes() {
  const kept = recall(boxesKey) ?? [];
  if (!view || String(kept) === String(new FormData(form).getAll("box"))) return;
  drafted.querySelectorAll("[name=box]").forEach((box) => box.remove());
  kept.forEach(include);
  queue();
}

view?.addEventListener("boxdrawn", ({ detail }) => {
  include(`${sheet}:${detail.box}`);
  rememberBoxes();
  queue();
});

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (button.name === "remove") {
    event.preventDefault();
    queue(button.value);
    form.elements.find.focus();
  } else if (button.name === "save" && "publishes" in form.dataset && !agreed) {
    event.preventDefault();
    askFirst(button, form.elements.title.value, () => {
      agreed = true;
      form.requestSubmit(button);
      agreed = false;
    });
  }
});

// Enter would press Find, the form's first button.
document.getElementById("wording").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  form.requestSubmit(form.elements.save);
});

new Draft(form.dataset.draft, document.getElementById("wording")).restore();
if ("sent" in form.dataset) {
  rememberBoxes();
  // Back and Reload then ask for the page, and do not send an older draft again.
  const asked = new URL(form.action).search;
  if (view) history.replaceState(null, "", `${asked}${asked ? "&" : "?"}sheet=${sheet}`);
} else {
  // An address can name boxes too.
  remember(boxesKey, [...new Set([...(recall(boxesKey) ?? []), ...new FormData(form).getAll("box")])]);
  restoreBoxes();
}
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
