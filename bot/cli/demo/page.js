// Scroll to each new message, as Discord does. The simulator leaves the answer to a command, or
// to a tap further up, out of sight. It puts its own scrolling back until it is ready.
const messages = document.getElementById("channel-message-list");
let newest = null;

function showNewest() {
  if (window.simcordPreview.ready) newest.scrollIntoView({ block: "nearest" });
  else requestAnimationFrame(showNewest);
}

new MutationObserver(() => {
  if (messages.lastElementChild && messages.lastElementChild !== newest) {
    newest = messages.lastElementChild;
    showNewest();
  }
}).observe(messages, { childList: true });
