// Takes a one-time code out of the address bar and the history, and signs in with it.

import "./console.js";

function useLink() {
  if (!location.hash) return;
  const form = document.getElementById("by-link");
  form.elements.code.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.hidden = false;
  if (!form.querySelector("button")) form.requestSubmit();
}

useLink();
addEventListener("hashchange", useLink);
