// What all pages do: send forms, fill in parts that load later, and choose the language.

const YEAR_SECONDS = 365 * 24 * 3600;
const LIVE_MS = 1500;
const SESSION = "meta[name=csrf-token]";

const session = document.querySelector(SESSION);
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
export async function inSession(attempt) {
  const answer = await attempt(session?.content ?? "").catch(() => offline);
  const now = answer.stale && (await fetchPart("/", SESSION)).part;
  if (!now || now.dataset.person !== session.dataset.person || now.content === session.content) return answer;
  session.content = now.content;
  return inSession(attempt);
}

// A form that is refused stays as it was typed. So does the page under a dialog that is answered with a notice.
async function send(form, submitter) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const body = new URLSearchParams(new FormData(form, submitter));
  const answer = await inSession(async (token) => {
    const headers = { "X-CSRF-Token": token };
    return (await fetch(form.getAttribute("action"), { method: "POST", headers, body })).json();
  });
  form.ariaBusy = null;
  if (answer.next) {
    form.dispatchEvent(new Event("sent", { bubbles: true }));
    location.assign(answer.next);
  } else if (answer.notice) {
    form.querySelector("[role=alert]").hidden = true;
    form.closest("dialog").close();
    Object.assign(document.getElementById("notice"), { textContent: answer.notice, hidden: false }).scrollIntoView();
  } else if (form.querySelector("[role=alert]")) showFailure(form, answer);
  else location.reload();
}

// Gives the `part`, or else a `message` and whether the trouble `mayPass`.
// The server has escaped all text in it, and the page's policy would run no script of it.
async function fetchPart(address, selector) {
  try {
    const response = await fetch(address);
    if (new URL(response.url).pathname === "/sign-in") return { message: document.body.dataset.signedOut, mayPass: true };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const message = page.querySelector("[role=alert] h1")?.textContent ?? offline.message;
    return { part: page.querySelector(selector), message, mayPass: response.status >= 429 };
  } catch {
    return { ...offline, mayPass: true };
  }
}

const loading = new WeakMap();

// Replaces a placeholder by the part that its `data-load` names. If that fails, it offers to try again.
export function load(placeholder) {
  async function fill() {
    const { part, message } = await fetchPart(placeholder.dataset.load, "[data-part]");
    if (part) {
      placeholder.replaceWith(...part.childNodes);
      document.dispatchEvent(new Event("filled"));
    } else {
      const again = Object.assign(document.createElement("button"), { textContent: document.body.dataset.again });
      again.addEventListener("click", () => load(placeholder));
      placeholder.replaceChildren(`${message} `, again);
      loading.delete(placeholder);
    }
  }
  if (!loading.has(placeholder)) loading.set(placeholder, fill());
  return loading.get(placeholder);
}

// Keeps an element up to date for as long as the server gives it a `data-live` address.
export async function follow(element) {
  while (element.dataset.live) {
    await new Promise((resolve) => setTimeout(resolve, LIVE_MS));
    if (document.hidden) continue;
    const { part, mayPass } = await fetchPart(element.dataset.live, `#${CSS.escape(element.id)}`);
    if (!part && !mayPass) return;
    if (part && !part.isEqualNode(element) && !document.querySelector("dialog[open]")) {
      element.replaceWith(part);
      element = part;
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
