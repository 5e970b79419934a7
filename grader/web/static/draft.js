// Saves answers as they are typed, and brings in what was saved elsewhere.
// Only the parts that changed are sent, with the version of the draft that they were typed over.
import { say } from "./dom.js";
import { sameValues, setValues, showHtml, showReading, uploadOf, valuesOf } from "./fields.js";
import { hiddenFields, post } from "./server.js";
import { Shelf } from "./shelf.js";

const PAUSE_MS = 300;
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 3000;
const ONE_CLICK_MS = 1000;

export function keepDraft(form) {
  new DraftKeeper(form).start();
}

class DraftKeeper {
  unsaved = new Map();
  isSaving = false;
  hasFailed = false;

  constructor(form) {
    this.form = form;
    this.hidden = form.elements;
    this.page = this.hidden.page.value;
    this.isPractice = "practice" in form.dataset;
    this.shelf = new Shelf(form.dataset.shelf, !this.isPractice);
    this.fields = new Map([...form.querySelectorAll("[data-part]")].map((field) => [field.dataset.part, field]));
  }

  start() {
    this.unshelve();
    this.form.addEventListener("input", (event) => this.changed(event.target.closest("[data-part]")));
    this.form.addEventListener("pointerdown", () => (this.pressed = performance.now()));
    this.form.addEventListener("submit", (event) => this.leave(event));
    const look = () => this.save({ evenIfNothing: !document.hidden && !this.isPractice });
    for (const event of ["focus", "online"]) window.addEventListener(event, look);
    window.addEventListener("pageshow", (event) => event.persisted && look());
    document.addEventListener("visibilitychange", look);
    document.addEventListener("last-seconds", () => this.save());
  }

  // The stamps in the page's version that belong to one part, or with `own` false to all the others.
  stamps(label, own = true, version = this.hidden.version.value.split(" ")) {
    return version.filter((stamp) => stamp && (stamp.split(":")[0].split("-").pop() === label) === own);
  }

  setStamps(label, stamps) {
    this.hidden.version.value = [...this.stamps(label, false), ...stamps].join(" ");
  }

  // Until they are saved, shelved answers are sent as the page that they were typed on, whose posts may still arrive.
  unshelve() {
    const { page, turn, parts } = this.shelf.read();
    for (const [label, { values, stamps }] of Object.entries(parts)) {
      const field = this.fields.get(label);
      if (!field) continue;
      if (sameValues(values, valuesOf(field))) {
        this.saved(label, values);
        continue;
      }
      [this.hidden.page.value, this.hidden.turn.value] = [page, turn];
      this.setStamps(label, stamps);
      setValues(field, values);
      this.changed(field);
    }
  }

  shelve(label, values) {
    this.shelf.change((held) => {
      held.parts[label] = { values, stamps: this.stamps(label) };
      [held.page, held.turn] = [this.hidden.page.value, this.hidden.turn.value];
    });
  }

  saved(label, values) {
    this.unsaved.delete(label);
    if (!this.isPractice) this.shelf.change((held) => sameValues(held.parts[label]?.values, values) && delete held.parts[label]);
  }

  changed(field) {
    const [label, values] = [field.dataset.part, valuesOf(field)];
    field.classList.add("edited");
    this.unsaved.set(label, values);
    this.shelve(label, values);
    if (!this.hasFailed) this.report("Saving…");
    this.saveIn(PAUSE_MS);
    this.overdue ??= setTimeout(() => this.save(), LONGEST_WAIT_MS);
  }

  saveIn(wait) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), wait);
  }

  nextTurn() {
    this.hidden.turn.value = Math.max(Number(this.hidden.turn.value) + 1, Date.now());
  }

  async save({ evenIfNothing = false } = {}) {
    clearTimeout(this.overdue);
    this.overdue = null;
    if (this.isSaving || !(this.unsaved.size || evenIfNothing)) return;
    this.isSaving = true;
    const batch = new Map(this.unsaved);
    this.nextTurn();
    const body = hiddenFields(this.form);
    for (const [label, values] of batch) {
      for (const [name, value] of values) body.append(name, value);
      const upload = uploadOf(this.fields.get(label));
      if (upload) body.append(upload.name, upload.files[0]);
    }
    const { status, reply } = await post(body);
    this.isSaving = false;
    const mayRetry = status === 0 || status === 429 || status >= 500;
    const uploads = [...batch.keys()].map((label) => uploadOf(this.fields.get(label)));
    const sent = uploads.filter((upload) => upload && body.get(upload.name) === upload.files[0]);
    if (reply.parts || status === 413) for (const upload of sent) upload.value = "";
    if (reply.parts) this.take(batch, reply);
    else if (mayRetry) this.retry(reply);
    else if (status === 413 && sent.length) await this.saveWithout(sent, reply.error);
    else this.refused(reply);
    const isTypedSince = [...this.unsaved].some(([label, values]) => batch.get(label) !== values);
    if (isTypedSince && !mayRetry) this.saveIn(PAUSE_MS);
  }

  retry(reply) {
    if (!this.unsaved.size) return;
    this.report(`Not saved yet. ${reply.error ?? "The server cannot be reached. Trying again…"}`, true);
    this.saveIn(RETRY_MS);
  }

  // The request was too large to be read, so what was typed goes again by itself.
  async saveWithout(uploads, cause) {
    await this.save();
    for (const upload of uploads) say(upload.closest("[data-part]").querySelector(".refusal"), cause);
    this.report(`Not saved. ${cause}`, true);
  }

  refused({ error }) {
    const kept = this.shelf.storage ? "What you typed is kept in this browser." : "Copy what you typed before you leave.";
    this.report(this.unsaved.size ? `Not saved. ${error} ${kept}` : error, true);
  }

  take(batch, reply) {
    const version = Object.entries(reply.version).map((pair) => pair.join(":"));
    for (const [label, field] of this.fields) {
      const part = reply.parts[label];
      const refusal = reply.refused[label] ?? reply.refused[`upload-${label}`] ?? "";
      if (!part) {
        say(field.querySelector(".refusal"), "Staff have withdrawn this part, so it needs no answer.");
        this.saved(label, this.unsaved.get(label));
        continue;
      }
      if (batch.has(label)) say(field.querySelector(".refusal"), refusal);
      if (batch.has(label) && this.unsaved.get(label) === batch.get(label) && !reply.refused[label]) this.saved(label, batch.get(label));
      if (this.unsaved.has(label)) continue;
      this.setStamps(label, this.stamps(label, true, version));
      if (part.values) setValues(field, part.values);
      if (part.values && this.isPractice) this.shelve(label, valuesOf(field));
      showReading(field, part);
    }
    if (!this.unsaved.size) this.hidden.page.value = this.page;
    this.showWhole(reply);
    const [refusal] = Object.values(reply.refused);
    if (refusal) this.report(`Not saved. ${refusal}`, true);
    else if (this.unsaved.size) this.report("Saving…");
    else if (batch.size || this.hasFailed) this.report(this.form.querySelector(".unsubmitted") ? "Draft saved, but not submitted" : "Draft saved");
  }

  showWhole({ blank, state, seconds, newer }) {
    if (this.isPractice) return;
    say(this.form.querySelector(".tally"), blank.length ? `Blank so far: ${blank.join(", ")}` : "");
    showHtml(this.form.querySelector(".state"), state);
    document.dispatchEvent(new CustomEvent("time-left", { detail: seconds }));
    if (!newer.length) return;
    const notice = this.form.querySelector(".newer");
    notice.hidden = false;
    say(notice, `You changed ${newer.join(", ")} in another tab or on another device. This page now shows that work.`);
    this.renewed = performance.now();
  }

  leave(event) {
    const now = performance.now();
    // The click that brings a tab forward also brings in newer work, which the student has yet to see.
    const isUnseen = this.renewed > this.pressed && now - this.pressed < ONE_CLICK_MS;
    if (isUnseen || now - this.left < ONE_CLICK_MS) return event.preventDefault();
    this.left = now;
    clearTimeout(this.timer);
    clearTimeout(this.overdue);
    this.overdue = null;
    // A save that is still on its way has an earlier turn, and so cannot undo this.
    this.nextTurn();
    if (!this.isPractice) this.shelf.noteSent();
    else for (const [label, field] of this.fields) if (uploadOf(field)) this.shelf.change((held) => delete held.parts[label]);
  }

  report(text, hasFailed = false) {
    const status = this.form.querySelector(".saving");
    this.hasFailed = hasFailed;
    say(status, this.isPractice && !hasFailed ? "" : text);
    status.classList.toggle("failed", hasFailed);
  }
}
