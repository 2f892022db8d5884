// The chat: one socket, whose events are shown in order, and the box to type in.
import { byId, choice, element } from "./dom.js";
import { server } from "./markdown.js";
import { article, openForm } from "./message.js";

/** @import {Client, Hello, Message, Offer, ServerEvent} from "./events.js" */

const [log, offers, problem] = ["log", "offers", "problem"].map(byId);
const box = /** @type {HTMLInputElement} */ (byId("text"));
const member = /** @type {HTMLSelectElement} */ (byId("member"));
const welcome = /** @type {HTMLDialogElement} */ (byId("welcome"));
const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
/** @type {Client} */
const client = { send: (action) => socket.send(JSON.stringify(action)), me: "", roles: [] };

const scrollToEnd = () => log.parentElement?.scrollTo(0, 0); // it is anchored at its bottom

/** @param {Message} message */
async function show(message) {
  const [old, made] = [byId(message.id), await article(message, client)];
  if (old) {
    const focused = [...old.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
    old.replaceWith(made);
    made.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  } else {
    log.append(made);
  }
  const isNew = !old || old.ariaBusy === "true";
  if (isNew && message.cause?.member === client.me) made.scrollIntoView();
}

/** @param {Hello} hello */
async function greet({ me, visitors, names, roles, secondsAhead, suggestions, messages }) {
  Object.assign(server, { names, secondsAhead });
  Object.assign(client, { me, roles });
  member.append(...visitors.map((name) => element("option", { selected: name === me }, name)));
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

/** @param {string} text */
function type(text) {
  box.value = text;
  problem.textContent = "";
  if (text.startsWith("/")) client.send({ typing: text });
  else offers.replaceChildren();
}

/** @param {Offer} offer */
function offer({ label, detail, text }) {
  return choice(label, detail, () => {
    type(text);
    box.focus();
  });
}

/** @param {ServerEvent} event */
async function handle(event) {
  if ("hello" in event) await greet(event.hello);
  else if ("message" in event) await show(event.message);
  else if ("deleted" in event) byId(event.deleted).remove();
  else if ("form" in event) openForm(event.form, event.on, client.send);
  else if ("unreadable" in event) {
    box.value ||= event.text;
    problem.textContent = event.unreadable;
  } else if ("offers" in event) {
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
  if (event.key === "Tab" && !event.shiftKey && offers.firstChild instanceof HTMLElement) {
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
member.onchange = () => location.replace(`?as=${encodeURIComponent(member.value)}`);
byId("next-day").onclick = () => {
  client.send({ nextDay: true });
  scrollToEnd();
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close(); // on its backdrop
  };
}
