// Moves the review screen from item to item without loading a page. The screen moves only on the server's
// answer, so it never shows as saved what was refused. What is slow, the evidence, is drawn ahead and unseen.

import * as claim from "./claim.js";
import { Draft, unsave } from "./drafts.js";
import { TYPING, bareKeys, labelKeys } from "./keys.js";
import { askFirst } from "./publishing.js";

const ZOOM_STEP = 1.5;
const NO_ANSWER = "The server did not answer, so this may not have been saved. Try again.";
const REFUSALS = {
  404: "This item is gone. Its project may have been deleted.",
  507: "This was not saved, because the server's disk is full. Try again once it has room.",
};

const screen = document.querySelector(".review-screen");
const part = (selector) => screen.querySelector(selector);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const onShow = () => part("[data-evidence]:not(.ahead)");
const views = () => onShow().querySelectorAll("sheet-view");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const itemOn = (root) => root.querySelector(".side")?.dataset.item;
const writingIn = () => document.activeElement.closest(`#decision :is(${TYPING})`);
let shownPath;
let draft;

async function go(url, body) {
  if (screen.ariaBusy) return;
  screen.ariaBusy = "true";
  const [sent, focused] = [draft.entries, writingIn()];
  await claim.pause();
  try {
    let { response, page } = await ask(url, body);
    const elsewhere = response.headers.get("Leave-For");
    if (!elsewhere && !page.querySelector(".review-screen")) return refuseFor(response);
    if (response.ok && body) settleDraft(body, sent, page);
    // Words that were begun meanwhile are about this item, so the screen stays with it.
    const begun = writingIn() && (writingIn() !== focused || JSON.stringify(draft.entries) !== JSON.stringify(sent));
    if (begun && response.ok) {
      if (itemOn(page) !== itemOn(screen)) claim.decline(page);
      const outcome = page.querySelector(".outcome:has(.notice)");
      ({ response, page } = await ask(location.href));
      if (outcome) page.querySelector(".outcome").replaceWith(outcome);
    } else if (elsewhere) return location.assign(elsewhere);
    show(page, response.url, body);
    screen.ariaBusy = null;
  } catch (error) {
    refuse(NO_ANSWER);
    console.error(error);
  }
}

async function ask(url, body) {
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "Review-Screen": "1" } });
  return { response, page: parse(await response.text()) };
}

function settleDraft(body, sent, page) {
  const undoing = body.has("decision") && !body.has("seen");
  if (body.get("handover") === "escalate") draft.forget("comment");
  else if (body.has("seen") && !body.has("handover")) draft.saved(sent, writingIn()?.name);
  else if (undoing && page.querySelector(".outcome .success")) unsave(page.querySelector(".side").dataset.draft);
}

function refuseFor(response) {
  if (!response.redirected) return refuse(REFUSALS[response.status] ?? `The server refused this, with status ${response.status}.`);
  const link = element("a", { href: response.url.split("?")[0], target: "_blank", textContent: "Sign in in another tab" });
  refuse("You are signed out. ", link, ", then try again.");
}

function refuse(...words) {
  const notice = element("p", { className: "notice error", role: "alert" });
  notice.append(...words);
  part(".refusals").replaceChildren(notice);
  claim.resume();
  screen.ariaBusy = null;
}

function show(page, url, sent) {
  const moved = itemOn(page) !== itemOn(screen);
  const writing = moved ? null : writingIn();
  const caret = [writing?.selectionStart, writing?.selectionEnd];
  // A decision or a handover has ended the claim already.
  const settled = sent && ["seen", "handover", "offer"].some((name) => sent.has(name));
  if (moved && !settled) claim.leave();
  if (url !== location.href) history.pushState(null, "", url);
  document.title = page.title;
  // No draft holds the ticks, and listing more similar findings must not clear them.
  const ticked = moved || sent ? [] : [...screen.querySelectorAll("[name=also]:checked")].map((box) => box.value);
  for (const selector of [".job-head", ".side", ".steps"]) {
    const fresh = document.adoptNode(page.querySelector(selector));
    labelKeys(fresh);
    part(selector).replaceWith(fresh);
  }
  for (const box of screen.querySelectorAll("[name=also]")) box.checked ||= ticked.includes(box.value);
  part(".outcome").replaceChildren(...page.querySelector(".outcome").childNodes);
  showEvidence(page.querySelector("[data-evidence]"));
  (part(".side [aria-invalid=true]") ?? part(".reading")).focus({ focusVisible: false });
  arrive();
  if (writing) writeOn(writing.id, caret);
}

function writeOn(id, [start, end]) {
  const field = document.getElementById(id);
  if (!field) return;
  reveal(field);
  field.focus();
  if (Number.isInteger(start)) field.setSelectionRange(start, end);
}

function reveal(field) {
  field.closest("details")?.toggleAttribute("open", true);
}

function restoreDraft(side) {
  draft = new Draft(side.dataset.draft, part("#decision"));
  const { filled, unplaced } = draft.restore();
  filled.forEach(reveal);
  const lines = [...(filled.length ? ["What you typed here is not saved yet. It goes with your next decision."] : []), ...unplaced.map((words) => `You had typed: ${words}`)];
  part(".draft > div").replaceChildren(...lines.map((line) => element("p", { className: "prose", textContent: line })));
  part(".draft").hidden = !lines.length;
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
  restoreDraft(side);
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
  discard() {
    draft.discard();
    part(".draft").hidden = true;
    part(".reading").focus({ focusVisible: false });
  },
  together() {
    const boxes = [...screen.querySelectorAll("[name=also]")];
    const tick = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = tick;
    part(".similar").open = true;
  },
  reject(event, { form }) {
    if (form.elements.reason_code?.value !== "") return;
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
    event.preventDefault();
    part(".reasons").close();
    part("[name=reason_code]").value = event.submitter.value;
    part("#decision").requestSubmit(part("[data-does=reject]"));
    // Should this not be saved, R asks for the reason again.
    part("[name=reason_code]").value = "";
  } else if ("stays" in form.dataset) {
    event.preventDefault();
    if (screen.ariaBusy) return;
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const send = () => go(form.action, body);
    const question = body.get("decision") === "needs_clarification" && !body.get("clarification_answer").trim();
    if (body.get("publishes") !== "yes" || body.has("handover") || question) send();
    else askFirst(event.submitter, part(".subject").textContent, send);
  } else if (form.method === "post") {
    // These forms settle the claim themselves.
    claim.pause();
  }
});

window.addEventListener("popstate", () => location.pathname === shownPath || location.reload());
window.addEventListener("pageshow", () => (screen.ariaBusy = null));
arrive();
