// Leads from a finding to its places, and collects the reviewer's corrections.

import { load } from "./console.js";

const form = document.getElementById("decision");
const before = new WeakMap();
let sent = false;

async function showPlaces(number) {
  const marked = `[data-findings~="${number}"]`;
  await Promise.all([...document.querySelectorAll(`[data-load]${marked}`)].map(load));
  document.querySelectorAll(".current").forEach((mark) => mark.classList.remove("current"));
  document.querySelectorAll(marked).forEach((mark) => mark.classList.add("current"));
  for (const pane of document.querySelectorAll(".pane")) {
    pane.querySelector(marked)?.scrollIntoView({ block: "center", inline: "nearest" });
  }
}

// As the messages BlockCorrection, in JSON.
function corrections() {
  const leftOut = [...document.querySelectorAll(".block.left-out")].map((block) => block.dataset.block);
  const edits = [...document.querySelectorAll(".block:not(.left-out) .edited")].map((field) => {
    const { edit, row, column } = field.dataset;
    const text = field.innerText.replace(/\n$/, "");
    return { block_id: field.closest(".block").dataset.block, [edit]: row ? { row, column, text } : text };
  });
  return [...[...new Set(leftOut)].map((id) => ({ block_id: id, leave_out: true })), ...edits];
}

function showCount() {
  const count = corrections().length;
  const approve = document.getElementById("approve");
  approve.textContent = count ? approve.dataset.corrected.replace("#", count) : approve.dataset.plain;
}

document.addEventListener("beforeinput", ({ target }) => {
  if (target.dataset.edit && !before.has(target)) before.set(target, target.innerText);
});

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.edit) return;
  target.classList.toggle("edited", target.innerText !== before.get(target));
  showCount();
});

document.addEventListener("keydown", (event) => {
  const { target, key, isComposing } = event;
  if (key !== "Escape" || isComposing || !before.has(target)) return;
  target.textContent = before.get(target);
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("click", ({ target }) => {
  const finding = target.closest("[data-shows]");
  if (finding) showPlaces(finding.dataset.shows);
  if (target.matches(".zoom")) target.ariaPressed = target.closest(".pane").classList.toggle("zoomed");
  if (target.matches(".leave-out")) {
    const { block } = target.closest(".block").dataset;
    const isOut = target.ariaPressed !== "true";
    for (const piece of document.querySelectorAll(`.block[data-block="${CSS.escape(block)}"]`)) {
      piece.classList.toggle("left-out", isOut);
      piece.querySelector(".leave-out").ariaPressed = isOut;
    }
    showCount();
  }
});

form.addEventListener("formdata", ({ formData }) => formData.set("corrections", JSON.stringify(corrections())));
document.addEventListener("sent", () => (sent = true));
addEventListener("beforeunload", (event) => !sent && corrections().length && event.preventDefault());

const first = form.querySelector("[data-shows]");
if (first) showPlaces(first.dataset.shows);
