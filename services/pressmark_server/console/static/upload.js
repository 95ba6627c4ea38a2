// Sends the chosen files one after another, each with a row that shows its progress and then its job.

import { follow, inSession, offline, showFailure } from "./console.js";

const form = document.getElementById("upload");
const chooser = document.getElementById("files");
const list = document.getElementById("uploads");
let queue = Promise.resolve();
let unsent = 0;

function transfer(file, labels, row, token) {
  const body = new FormData();
  const fields = new URLSearchParams(labels);
  fields.set("filename", file.name);
  body.append("fields", fields.toString());
  body.append("file", file, "file");
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.getAttribute("action"));
    request.responseType = "json";
    request.setRequestHeader("X-CSRF-Token", token);
    request.upload.onprogress = ({ loaded, total }) => (row.querySelector("progress").value = loaded / total);
    request.onloadend = () => resolve(request.response ?? offline);
    request.send(body);
  });
}

function enqueue(file, labels) {
  const row = document.getElementById("upload-row").content.firstElementChild.cloneNode(true);
  row.querySelector(".name").textContent = file.name;
  list.querySelector("ul").prepend(row);
  unsent++;
  queue = queue.then(async () => {
    const answer = await inSession((token) => transfer(file, labels, row, token));
    const status = row.querySelector(".status");
    unsent--;
    if (answer.next) {
      status.id = answer.id;
      status.dataset.live = answer.next;
      follow(status);
    } else {
      status.remove();
      showFailure(row, answer);
    }
  });
}

function showChosen() {
  document.getElementById("chosen").textContent = [...chooser.files].map((file) => file.name).join(", ");
  form.elements.document_id.disabled = chooser.files.length > 1;
}

function showSource() {
  for (const part of form.querySelectorAll("[data-source]")) {
    part.hidden = part.disabled = part.dataset.source !== (form.elements.source_id?.value ?? "");
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const labels = new FormData(form);
  for (const file of chooser.files) enqueue(file, labels);
  list.querySelector(".empty").hidden = true;
  // These are true of one file only.
  for (const field of [chooser, form.elements.document_id, form.elements.replaces]) field.value = "";
  showChosen();
});
chooser.addEventListener("change", showChosen);
form.addEventListener("change", showSource);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
showSource();
