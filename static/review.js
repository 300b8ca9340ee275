// Moves the review screen from item to item without loading a page. The screen moves only on the server's
// answer, so it never shows as saved what was refused. What is slow, the evidence, is drawn ahead and unseen.

import * as claim from "./claim.js";
import { bareKeys, labelKeys } from "./keys.js";

const ZOOM_STEP = 1.5;
const NO_ANSWER = "The server did not answer, so this may not have been saved. Try again.";

const screen = document.querySelector(".review-screen");
const part = (selector) => screen.querySelector(selector);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const onShow = () => part("[data-evidence]:not(.ahead)");
const views = () => onShow().querySelectorAll("sheet-view");
let shownPath;

async function go(url, body) {
  if (screen.ariaBusy) return;
  screen.ariaBusy = "true";
  await claim.pause();
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "Review-Screen": "1" } });
    const elsewhere = response.headers.get("Leave-For");
    if (elsewhere) return location.assign(elsewhere);
    const page = parse(await response.text());
    if (page.querySelector(".review-screen")) show(page, response.url, body);
    else if (response.status === 507) refuse("This was not saved, because the server's disk is full. Try again once it has room.");
    else refuse(response.redirected ? "You are signed out. Sign in in another tab, then try again." : `The server refused this, with status ${response.status}.`);
  } catch (error) {
    refuse(NO_ANSWER);
    console.error(error);
  }
  screen.ariaBusy = null;
}

function refuse(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: words });
  part(".refusals").replaceChildren(notice);
  claim.resume();
}

function show(page, url, sent) {
  const moved = page.querySelector(".side").dataset.item !== part(".side").dataset.item;
  // A decision or a handover has ended the claim already.
  const settled = sent && ["seen", "handover", "offer"].some((name) => sent.has(name));
  if (moved && !settled) claim.leave();
  if (url !== location.href) history.pushState(null, "", url);
  document.title = page.title;
  for (const selector of [".job-head", ".side", ".steps"]) {
    const fresh = document.adoptNode(page.querySelector(selector));
    labelKeys(fresh);
    part(selector).replaceWith(fresh);
  }
  part(".outcome").replaceChildren(...page.querySelector(".outcome").childNodes);
  showEvidence(page.querySelector("[data-evidence]"));
  (part(".side [aria-invalid=true]") ?? part(".reading")).focus({ focusVisible: false });
  arrive();
}

function showEvidence(fresh) {
  const panes = [...screen.querySelectorAll("[data-evidence]")];
  const drawn = panes.find((pane) => pane.dataset.evidence === fresh.dataset.evidence);
  // Only hidden for now: freeing a viewer takes time.
  for (const pane of panes) pane.classList.toggle("ahead", pane !== drawn);
  if (!drawn) part(".stage").append(fresh);
}

function arrive() {
  const side = part(".side");
  shownPath = location.pathname;
  claim.take(side);
  // After the next paint, which must not wait for this.
  requestAnimationFrame(() => setTimeout(() => drawAhead(side)));
}

async function drawAhead(side) {
  if (!side.isConnected) return;
  for (const pane of screen.querySelectorAll(".ahead")) pane.remove();
  if (!side.dataset.upcoming) return;
  const html = await fetch(side.dataset.upcoming).then((response) => response.text()).catch(() => "");
  const pane = parse(html).querySelector("[data-evidence]");
  if (!pane || !side.isConnected) return;
  pane.classList.add("ahead");
  part(".stage").append(pane);
}

function closeIn(link) {
  onShow().querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "true";
  link.scrollIntoView({ block: "nearest" });
  const view = link.closest("figure").querySelector("sheet-view");
  view.setBoxes([JSON.parse(link.dataset.box)]);
  view.showQuotes();
  view.setBoxes(JSON.parse(view.dataset.boxes));
}

const actions = {
  help: () => part(".key-help").showModal(),
  whole: () => views().forEach((view) => view.toggleWhole()),
  together() {
    const boxes = [...screen.querySelectorAll("[name=also]")];
    const tick = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = tick;
    part(".similar").open = true;
  },
  reject(event, { form }) {
    if (form.elements.reason_code.value) return;
    event.preventDefault();
    part(".reasons").showModal();
  },
  clarify(event, summary) {
    const section = summary.parentElement;
    const { comment, clarification_answer: answer } = summary.closest("form").elements;
    // A pointer, or Enter on the summary, only opens and closes it.
    if (event.isTrusted) return;
    event.preventDefault();
    if (section.open && (comment.value || answer.value).trim()) return section.querySelector("button").click();
    section.open = true;
    (comment.value || "asked" in section.dataset ? answer : comment).focus();
  },
};

bareKeys.set("X", () => {
  const links = [...onShow().querySelectorAll("[data-box]")];
  if (links.length) closeIn(links[(links.findIndex((link) => link.ariaCurrent) + 1) % links.length]);
});
for (const [key, factor] of [["+", ZOOM_STEP], ["=", ZOOM_STEP], ["-", 1 / ZOOM_STEP]]) {
  bareKeys.set(key, () => views().forEach((view) => view.zoomBy(factor)));
}

screen.addEventListener("click", (event) => {
  const control = event.target.closest("[data-does], a[data-stays], a[data-box]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.dataset.does) return actions[control.dataset.does](event, control);
  event.preventDefault();
  if (control.dataset.box) closeIn(control);
  else go(control.href);
});

screen.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.closest(".reasons") && event.submitter.value) {
    part("[name=reason_code]").value = event.submitter.value;
    part("#decision").requestSubmit(part("[data-does=reject]"));
  } else if ("stays" in form.dataset) {
    event.preventDefault();
    go(form.action, new URLSearchParams(new FormData(form, event.submitter)));
  } else if (form.method === "post") {
    // These forms settle the claim themselves.
    claim.pause();
  }
});

window.addEventListener("popstate", () => location.pathname === shownPath || location.reload());
window.addEventListener("pageshow", () => (screen.ariaBusy = null));
arrive();
