// Talking to the kernel: what it has told us, and what it has yet to confirm.
/* exported Session, keyOf, placeOf */

const POLL_MS = 2000;
const OVERDUE_MS = 8000;

function keyOf({ exercise, student }) {
  return JSON.stringify([exercise, student]);
}

function placeOf({ exercise, student }) {
  return { exercise, student };
}

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

class Session {
  overview = null;
  version = null;
  files = [];
  answers = new Map(); // by key
  taken = new Set(); // the keys that other desks have open
  published = true;
  error = "";
  unanswered = new Map(); // requests, by id

  /** `context()` says what is on the screen, and `changed()` is called after each reply. */
  constructor(model, context, changed) {
    Object.assign(this, { model, context, changed });
    this.tab = sessionStorage["bayesnb-tab"] ??= newId(); // the same after a reload
    model.on("msg:custom", (reply) => this.receive(reply));
  }

  /** The promise gives the reply. */
  ask(request = {}, id = newId()) {
    return new Promise((resolve) => {
      this.unanswered.set(id, { request, resolve, time: performance.now() });
      this.model.send({ ...request, ...this.context(), id, version: this.version, tab: this.tab });
    });
  }

  /** Show the answer as marked at once. One message carries the whole mark. */
  save(answer, draft, replaces) {
    const id = newId();
    const request = { save: { ...answer.blank, id, replaces }, ...draft };
    const waits = draft.points === null && !answer.automatic ? answer.waits : "";
    const blank = { ...answer.blank, replaces: [id] };
    this.answers.set(keyOf(answer), { ...answer, ...draft, blank, waits, marks: [], stamp: "" });
    return this.ask(request, id);
  }

  exerciseOf(name) {
    return this.overview.exercises.find((each) => each.name === name);
  }

  get unsaved() {
    return [...this.unanswered.values()].map((each) => each.request.save).filter(Boolean);
  }

  get isOverdue() {
    return [...this.unanswered.values()].some((each) => performance.now() - each.time > OVERDUE_MS);
  }

  isBeingSaved(place) {
    return this.unsaved.some((mark) => keyOf(mark) === keyOf(place));
  }

  receive(reply) {
    const asked = this.unanswered.get(reply.id);
    if (!asked) return; // it is for another view of this desk
    this.unanswered.delete(reply.id);
    if (reply.error) this.error = reply.done ? reply.error : `Not saved: ${reply.error}`;
    else if (asked.request.publish) this.error = this.error.startsWith("Not") ? this.error : "";
    if (reply.version) {
      this.version = reply.version;
      this.overview = reply.overview ?? this.overview;
      this.files = reply.files ?? this.files;
      this.published = reply.published;
      this.taken = new Set(reply.taken.map(keyOf));
      for (const answer of reply.answers) {
        if (!this.isBeingSaved(answer)) this.answers.set(keyOf(answer), answer);
      }
    }
    asked.resolve(reply);
    this.changed();
  }

  /** Keep up with regrades and other markers, and finish the reports in a quiet moment. */
  start(isVisible) {
    this.ask();
    const timer = setInterval(() => {
      if (this.unanswered.size) this.changed();
      else if (!this.published) this.ask({ publish: true });
      else if (isVisible()) this.ask();
    }, POLL_MS);
    return () => clearInterval(timer);
  }
}
