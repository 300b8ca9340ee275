// Adds a drawn box to the draft without a reload, which would lose the zoom.

const form = document.getElementById("own-finding");
const view = document.querySelector("sheet-view");
// One at a time, since each request starts from the boxes that the last one left.
let turn = Promise.resolve();

async function change(name, value) {
  const body = new FormData(form);
  body.set(name, value);
  body.set("sheet", `${view.dataset.place}:${view.dataset.page}`);
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("drafted").replaceChildren(...page.getElementById("drafted").children);
  view.setBoxes(JSON.parse(page.querySelector("sheet-view").dataset.boxes));
}

function sayLost() {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = "That change to the boxes was not made. Check the connection, and that you are signed in.";
  document.getElementById("drafted").append(notice);
}

function queue(name, value) {
  turn = turn.then(() => change(name, value)).catch(sayLost);
}

view?.addEventListener("boxdrawn", ({ detail }) => queue("add", `${view.dataset.place}:${view.dataset.page}:${detail.box}`));

form.addEventListener("submit", (event) => {
  if (event.submitter.name !== "remove") return;
  event.preventDefault();
  queue("remove", event.submitter.value);
  form.elements.find.focus();
});

// Enter would press Find, the form's first button.
document.getElementById("wording").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  form.requestSubmit(form.elements.save);
});
