// Saves answers as they are typed, and shows how the server read them.
// Only the parts that changed are sent, so a forgotten tab cannot wipe out work done in another.
const PAUSE_MS = 300;
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 4000;

export function keepDraft(form) {
  const fields = new Map([...form.querySelectorAll("[data-part]")].map((field) => [field.dataset.part, field]));
  const status = form.querySelector(".saving");
  const shelf = `${location.pathname} ${form.dataset.draft} ${form.elements.csrf.value}`;
  const unsaved = new Map();
  let timer, overdue, saving;

  // What has not reached the server is kept in the tab, in case of a reload or a lost connection.
  function shelve() {
    try {
      sessionStorage.setItem(shelf, JSON.stringify([...unsaved]));
    } catch {
      // Storage is full or turned off; the server's copy remains.
    }
  }

  function unshelve() {
    try {
      return JSON.parse(sessionStorage.getItem(shelf)) ?? [];
    } catch {
      return [];
    }
  }

  function changed(field) {
    unsaved.set(field.dataset.part, valuesOf(field));
    shelve();
    tally();
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
    overdue ??= setTimeout(save, LONGEST_WAIT_MS);
  }

  async function save() {
    clearTimeout(overdue);
    overdue = null;
    if (saving || !unsaved.size) return;
    saving = send(new Map(unsaved));
    const wait = await saving;
    saving = null;
    if (wait !== null) timer = setTimeout(save, wait);
  }

  // Returns how long to wait before saving again, or null to wait for the next change.
  async function send(batch) {
    const body = new FormData();
    for (const input of form.querySelectorAll(":scope > input[type=hidden]")) body.append(input.name, input.value);
    for (const [label, values] of batch) {
      for (const [name, value] of values) body.append(name, value);
      const upload = fields.get(label).querySelector("[type=file]");
      if (upload?.files.length) body.append(upload.name, upload.files[0]);
    }
    let response, reply;
    try {
      response = await fetch(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } });
      // A proxy may be the one that refuses a large upload, and it does not answer in JSON.
      const isOurs = response.headers.get("Content-Type") === "application/json";
      reply = response.status === 413 && !isOurs ? { error: "The file is too large." } : await response.json();
    } catch {
      report("Not saved yet: the server cannot be reached. Trying again…", true);
      return RETRY_MS;
    }
    const mayRetry = response.status === 429 || response.status >= 500;
    if (!mayRetry) for (const upload of form.querySelectorAll("[type=file]")) if (body.has(upload.name)) upload.value = "";
    if (!response.ok) {
      report(`Not saved. ${reply.error}`, true);
      return mayRetry ? RETRY_MS : null;
    }
    for (const [label, values] of batch) {
      if (unsaved.get(label) === values) unsaved.delete(label);
      showEcho(fields.get(label), reply.echoes[label]);
      if (reply.uploads[label]) showUpload(fields.get(label), reply.uploads[label]);
    }
    shelve();
    tally();
    report(form.dataset.draft === "practice" ? "" : "Draft saved", false);
    return PAUSE_MS;
  }

  function report(text, failed) {
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("failed", failed);
  }

  function tally() {
    const typed = [...fields].filter(([, field]) => !field.querySelector(".code"));
    const blank = typed.filter(([, field]) => valuesOf(field).every(([, value]) => !value.trim()));
    const line = form.querySelector(".tally");
    if (line) line.textContent = blank.length ? `Blank so far: ${blank.map(([label]) => label).join(", ")}` : "";
  }

  for (const [label, values] of unshelve()) {
    if (!fields.has(label)) continue;
    restore(fields.get(label), values);
    changed(fields.get(label));
  }
  tally();
  form.addEventListener("input", (event) => changed(event.target.closest("[data-part]")));
  form.addEventListener("submit", async (event) => {
    if (saving) {
      // A save that arrived after the whole form would put older answers back.
      event.preventDefault();
      await Promise.race([saving, new Promise((resume) => setTimeout(resume, LONGEST_WAIT_MS))]);
      saving = null;
      setTimeout(() => form.requestSubmit(event.submitter));
      return;
    }
    // The shelf stays, in case the form never arrives; but it must not put old code back over an upload.
    for (const [label, field] of fields) if (field.querySelector("[type=file]")?.value) unsaved.delete(label);
    shelve();
    unsaved.clear();
  });
  document.addEventListener("visibilitychange", save);
}

// For a page that shows that the work has arrived.
export function clearShelf() {
  const folder = location.pathname.replace(/[^/]*$/, "");
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(`${folder} `)) sessionStorage.removeItem(key);
}

function inputsOf(field) {
  return [...field.querySelectorAll("[name]:not([type=file])")];
}

function isTickable(input) {
  return input.type === "checkbox" || input.type === "radio";
}

function valuesOf(field) {
  return inputsOf(field)
    .filter((input) => input.checked || !isTickable(input))
    .map((input) => [input.name, input.value]);
}

function restore(field, values) {
  for (const input of inputsOf(field)) {
    const own = values.filter(([name]) => name === input.name).map(([, value]) => value);
    if (isTickable(input)) input.checked = own.includes(input.value);
    else if (input.type !== "hidden") input.value = own[0] ?? "";
  }
}

function showEcho(field, echo) {
  const line = field.querySelector(".echo");
  if (!line) return;
  const unreadable = Boolean(echo && !echo.readable);
  const hasGaps = field.querySelector("textarea[data-gaps]");
  line.textContent = !echo ? "" : hasGaps ? "Some cells are still empty." : `${unreadable ? "" : "Read as "}${echo.text}`;
  line.classList.toggle("unreadable", unreadable);
  inputsOf(field)[0].ariaInvalid = unreadable;
}

function showUpload(field, upload) {
  const notebook = field.querySelector(".notebook");
  if (!upload.notebook) field.querySelector("textarea").value = upload.script;
  notebook.hidden = !upload.notebook;
  notebook.querySelector("input").checked = upload.notebook;
}
