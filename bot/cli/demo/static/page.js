// The chat: one socket, whose events are shown in order, and the box to type in.
import { choice, element } from "./dom.js";
import { server } from "./markdown.js";
import { article, openForm } from "./message.js";

const byId = (id) => document.getElementById(id);
const [log, box, offers, problem, welcome] = ["log", "text", "offers", "problem", "welcome"].map(byId);
const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
const client = { send: (action) => socket.send(JSON.stringify(action)) };

const scrollToEnd = () => log.parentElement.scrollTo(0, 0); // it is anchored at its bottom

async function show(message) {
  const [old, made] = [byId(message.id), await article(message, client)];
  if (old) {
    const focused = [...old.querySelectorAll("button")].indexOf(document.activeElement);
    old.replaceWith(made);
    made.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  } else {
    log.append(made);
  }
  const isNew = !old || old.ariaBusy === "true";
  if (isNew && message.cause?.member === client.me) made.scrollIntoView();
}

async function greet({ me, visitors, names, roles, secondsAhead, suggestions, messages }) {
  Object.assign(server, { names, secondsAhead });
  Object.assign(client, { me, roles });
  byId("member").append(...visitors.map((name) => element("option", { selected: name === me }, name)));
  for (const [command, reason] of Object.entries(suggestions)) {
    const run = () => {
      welcome.close();
      client.send({ send: command });
    };
    byId("suggestions").append(choice(command, reason, run));
  }
  log.append(...(await Promise.all(messages.map((message) => article(message, client)))));
  if (!location.search) welcome.showModal();
}

function type(text) {
  box.value = text;
  problem.textContent = "";
  if (text.startsWith("/")) client.send({ typing: text });
  else offers.replaceChildren();
}

function offer({ label, detail, text }) {
  return choice(label, detail, () => {
    type(text);
    box.focus();
  });
}

async function handle(event) {
  if (event.hello) await greet(event.hello);
  else if (event.message) await show(event.message);
  else if (event.deleted) byId(event.deleted).remove();
  else if (event.form) openForm(event.form, event.on, client.send);
  else if (event.unreadable) {
    box.value ||= event.text;
    problem.textContent = event.unreadable;
  } else if (event.offers) {
    if (event.text === box.value) offers.replaceChildren(...event.offers.map(offer));
  } else Object.assign(server, event);
}

let shown = Promise.resolve();
socket.onmessage = ({ data }) => {
  shown = shown.then(() => handle(JSON.parse(data))).catch(reportError);
};
socket.onclose = () => {
  problem.textContent = "The demo has ended. Start it again with: penguin demo";
  box.disabled = log.inert = true;
};

box.oninput = () => type(box.value);
box.onkeydown = (event) => {
  if (event.key === "Escape") offers.replaceChildren();
  if (event.key === "Tab" && !event.shiftKey && offers.firstChild) {
    event.preventDefault();
    offers.firstChild.click();
  }
};
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (box.value.trim()) client.send({ send: box.value.trim() });
  type("");
  scrollToEnd();
};
byId("member").onchange = ({ target }) => location.replace(`?as=${encodeURIComponent(target.value)}`);
byId("next-day").onclick = () => {
  client.send({ nextDay: true });
  scrollToEnd();
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close(); // on its backdrop
  };
}
