// Leads from a finding to its places, and collects the reviewer's corrections.

import { load } from "./console.js";

const form = document.getElementById("decision");
const before = new WeakMap();
const leftOut = new Set();
let wanted;
let sent = false;
let hasNewLabels = false;

// Each pane goes there as soon as it can, because an original may take seconds to draw.
function showPlaces(number) {
  const marked = (wanted = `[data-findings~="${number}"]`);
  document.querySelectorAll(".pane").forEach(async (pane) => {
    await Promise.all([...pane.querySelectorAll(`[data-load]${marked}`)].map(load));
    if (marked !== wanted) return;
    document.querySelectorAll(".current").forEach((mark) => mark.classList.remove("current"));
    document.querySelectorAll(marked).forEach((mark) => mark.classList.add("current"));
    pane.querySelector(marked)?.scrollIntoView({ block: "center", inline: "nearest" });
  });
}

// As the messages BlockCorrection, in JSON.
function corrections() {
  const edits = [...document.querySelectorAll(".block:not(.left-out) .edited")].map((field) => {
    const { edit, row, column } = field.dataset;
    const text = field.innerText.replace(/\n$/, "");
    const change = edit === "text" && !text.trim() ? { leave_out: true } : { [edit]: row ? { row, column, text } : text };
    return { block_id: field.closest(".block").dataset.block, ...change };
  });
  return [...[...leftOut].map((id) => ({ block_id: id, leave_out: true })), ...edits];
}

// A long table is in several pieces, of which some load later.
function showLeftOut() {
  for (const piece of document.querySelectorAll(".block")) {
    const isOut = piece.classList.toggle("left-out", leftOut.has(piece.dataset.block));
    piece.querySelector(".leave-out")?.setAttribute("aria-pressed", isOut);
  }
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
    if (!leftOut.delete(block)) leftOut.add(block);
    showLeftOut();
    showCount();
  }
});

form.addEventListener("formdata", ({ formData }) => formData.set("corrections", JSON.stringify(corrections())));
form.addEventListener("input", () => (hasNewLabels = true));
document.addEventListener("filled", showLeftOut);
document.addEventListener("sent", () => (sent = true));
addEventListener("beforeunload", (event) => !sent && (hasNewLabels || corrections().length) && event.preventDefault());

const first = form.querySelector("[data-shows]");
if (first) showPlaces(first.dataset.shows);
