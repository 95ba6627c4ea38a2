// What all pages do: send forms, fill in parts that load later, and choose the language.

const YEAR_SECONDS = 365 * 24 * 3600;
const LIVE_MS = 1500;
const SESSION = "meta[name=csrf-token]";

export const session = document.querySelector(SESSION);
export const offline = { message: document.body.dataset.offline };

function remember(name, value) {
  document.cookie = `pressmark-${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function showFailure(within, { message, detail }) {
  const alert = within.querySelector("[role=alert]");
  alert.querySelector("strong").textContent = message;
  alert.querySelector("span").textContent = detail ?? "";
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
}

// If the same person has since signed in again in another tab, it goes on in that session, so that no work is lost.
async function post(address, body) {
  const headers = { "X-CSRF-Token": session?.content ?? "" };
  const answer = await (await fetch(address, { method: "POST", headers, body })).json();
  const now = answer.stale && (await fetchPart("/", SESSION));
  if (!now || now.dataset.person !== session.dataset.person || now.content === session.content) return answer;
  session.content = now.content;
  return post(address, body);
}

// A form that is refused stays as it was typed.
async function send(form, submitter) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const body = new URLSearchParams(new FormData(form, submitter));
  const answer = await post(form.getAttribute("action"), body).catch(() => offline);
  form.ariaBusy = null;
  if (answer.next) {
    form.dispatchEvent(new Event("sent", { bubbles: true }));
    location.assign(answer.next);
  } else if (form.querySelector("[role=alert]")) showFailure(form, answer);
  else location.reload();
}

// The server has escaped all text in it, and the page's policy would run no script of it.
async function fetchPart(address, selector) {
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(selector) ?? page.querySelector("main");
}

const loading = new WeakMap();

// Replaces a placeholder by the part that its `data-load` names.
export function load(placeholder) {
  if (!loading.has(placeholder)) {
    const part = fetchPart(placeholder.dataset.load, "[data-part]").then(
      (found) => placeholder.replaceWith(...found.childNodes),
      () => (placeholder.textContent = offline.message),
    );
    loading.set(placeholder, part);
  }
  return loading.get(placeholder);
}

// Keeps an element up to date for as long as the server gives it a `data-live` address.
export async function follow(element) {
  while (element.dataset.live) {
    await new Promise((resolve) => setTimeout(resolve, LIVE_MS));
    if (document.hidden || document.querySelector("dialog[open]")) continue;
    const fresh = await fetchPart(element.dataset.live, `#${CSS.escape(element.id)}`).catch(() => element);
    if (fresh.id !== element.id) return;
    if (!fresh.isEqualNode(element)) {
      element.replaceWith(fresh);
      element = fresh;
    }
  }
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if ("closes" in button.dataset) button.closest("dialog").close();
  if (button.dataset.language) {
    remember("language", button.dataset.language);
    location.reload();
  }
});

const watcher = new IntersectionObserver((seen) => seen.forEach((it) => it.isIntersecting && load(it.target)));
document.querySelectorAll("[data-load]").forEach((placeholder) => watcher.observe(placeholder));
document.querySelectorAll("[data-live]").forEach(follow);
remember("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);

// A message of success is shown once.
const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
