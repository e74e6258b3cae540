// Marking answers, one at a time.
/* global element, button, offer, sandboxedFrame, keyOf, placeOf */
/* exported AnswersPanel */

const FETCHED_AHEAD = 3;
const SHORTEST_LOOK_MS = 600; // an answer that was shown for less was not read
const KEYS =
  "1 to 9 tick a line · 0 no points · F full points · P type points · C comment, then ↓ for " +
  "earlier ones · Enter saves (Ctrl+Enter in a comment) · ← → move · ↑ ↓ scroll · Esc leaves a box";

class AnswersPanel {
  place = null; // {exercise, student}, or null when nothing waits
  shown = null; // the answer that the form belongs to
  history = [];
  drafts = new Map(); // marks that are not saved, by key: refused, or from before a reload
  ticks = null;

  constructor(session, refresh) {
    Object.assign(this, { session, refresh });
    const go = (place) => this.leaveFor(() => place, false);
    this.exercise = element("select", {
      "aria-label": "Exercise",
      onchange: () => go(this.startOf(this.exercise.value)),
    });
    this.names = element("input", { type: "checkbox", onchange: refresh });
    this.student = element("select", {
      "aria-label": "Go to",
      onchange: () => go({ exercise: this.exercise.value, student: this.student.value }),
    });
    this.statement = element("div", { className: "statement" });
    this.heading = element("p", { className: "heading", role: "status" });
    this.notices = element("div");
    this.frame = sandboxedFrame("The answer");
    this.frame.onload = () => {
      this.frame.contentDocument.onkeydown = (event) => this.press(event);
    };
    this.rubric = element("div", { className: "rubric" });
    this.points = element("input", { "aria-label": "Points", inputMode: "decimal", size: 4 });
    this.outOf = element("span");
    this.comment = element("textarea", {
      "aria-label": "Comment",
      placeholder: "A comment for the student. $…$ makes a formula.",
      rows: 3,
      oninput: () => this.offerComments(),
    });
    this.earlier = element("div", { className: "earlier", "aria-label": "Earlier comments" });
    this.problem = element("p", { className: "problem", role: "alert" });
    this.remove = button("Remove the mark", () => this.takeBack());
    this.form = element(
      "div",
      { className: "columns" },
      element("div", { className: "work" }, this.notices, this.frame),
      element(
        "div",
        { className: "form" },
        this.rubric,
        element("div", { className: "line" }, "Points", this.points, this.outOf, this.remove),
        this.comment,
        this.earlier,
        element("p", { className: "quiet" }, KEYS),
      ),
    );
    this.node = element(
      "div",
      {
        tabIndex: 0,
        className: "answers",
        onkeydown: (event) => this.press(event),
        oninput: ({ target }) => [this.points, this.comment].includes(target) && refresh(),
      },
      element(
        "div",
        { className: "line" },
        this.exercise,
        element("label", {}, this.names, "Show names"),
        this.student,
        element("span", { className: "gap" }),
        button("Back", () => this.back()),
        button("Skip", () => this.forward(false)),
        button("Save and next", () => this.forward(true), { className: "primary" }),
      ),
      element(
        "details",
        {},
        element("summary", {}, "The question, and a model answer"),
        this.statement,
      ),
      this.heading,
      this.problem,
      this.form,
    );
  }

  // Where to go

  exerciseOf(name) {
    return this.session.overview.exercises.find((each) => each.name === name);
  }

  /** The answers that wait, from the one after `from`. Those at another desk come last. */
  waiting(from = null) {
    const { overview, taken } = this.session;
    const rank = new Map(overview.order.map((student, index) => [student, index]));
    const isBehind = (student) => rank.get(student) <= (rank.get(from?.student) ?? -1);
    const places = overview.exercises
      .flatMap(({ name, waiting }) => waiting.map((student) => ({ exercise: name, student })))
      .filter((place) => !(from && keyOf(place) === keyOf(from)))
      .filter((place) => !this.session.isBeingSaved(place));
    const distance = (place) =>
      4 * taken.has(keyOf(place)) +
      (place.exercise === from?.exercise ? Number(isBehind(place.student)) : 2);
    return places
      .map((place) => [distance(place), place])
      .sort((a, b) => a[0] - b[0])
      .map((each) => each[1]);
  }

  /** From an answer that waited come the others that do; from any other, the whole class. */
  ahead() {
    if (!this.place || this.cameWaiting) return this.waiting(this.place);
    const { order } = this.session.overview;
    const rest = order.slice(order.indexOf(this.place.student) + 1);
    return [...rest.map((student) => ({ ...this.place, student })), ...this.waiting(this.place)];
  }

  startOf(exercise) {
    const student = this.session.overview.order[0];
    const first = student === undefined ? null : { exercise, student };
    return this.waiting().find((place) => place.exercise === exercise) ?? first;
  }

  /** What the kernel should keep us told of. Other answers are forgotten. */
  context() {
    if (!this.session.overview) return {};
    const next = this.ahead().slice(0, FETCHED_AHEAD);
    const places = [this.place, ...next, this.history.at(-1)?.place].filter(Boolean);
    const { answers } = this.session;
    for (const key of [...answers.keys()]) {
      if (!places.some((place) => keyOf(place) === key)) answers.delete(key);
    }
    const stamp = (place) => answers.get(keyOf(place))?.stamp ?? "";
    return { at: this.place, want: places.map((p) => [p.exercise, p.student, stamp(p)]) };
  }

  forward(confirm) {
    this.leaveFor(() => this.ahead()[0] ?? null, confirm);
  }

  back() {
    if (!this.history.length || !this.keep(false)) return;
    const { place, cameWaiting } = this.history.pop();
    this.arrive(place, cameWaiting);
  }

  leaveFor(destination, confirm) {
    if (this.keep(confirm)) {
      if (this.place) this.history.push({ place: this.place, cameWaiting: this.cameWaiting });
      this.arrive(destination());
    } else this.refresh();
  }

  arrive(place, cameWaiting = false) {
    const waits = place && this.exerciseOf(place.exercise)?.waiting.includes(place.student);
    Object.assign(this, { place, shown: null, cameWaiting: cameWaiting || waits });
    this.problem.textContent = "";
    this.session.ask();
    this.refresh();
    if (document.activeElement?.tagName !== "SELECT") this.focus();
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }

  // The mark

  draft() {
    const typed = this.points.value.trim().replace(",", ".");
    const points = typed === "" ? null : /^\d*\.?\d+$/.test(typed) ? Number(typed) : NaN;
    return { points, ticks: this.ticks, comment: this.comment.value.trim() };
  }

  get isEdited() {
    const text = ({ points, ticks, comment }) => JSON.stringify([String(points), ticks, comment]);
    return Boolean(this.shown) && text(this.draft()) !== text(this.loaded);
  }

  /** Save what was entered, or on `confirm` what is shown. False if we have to stay. */
  keep(confirm) {
    const answer = this.shown;
    if (!answer) return !(confirm && this.place);
    const draft = this.draft();
    if (!this.isEdited) {
      if (confirm && performance.now() - this.shownAt < SHORTEST_LOOK_MS) return false;
      if (!confirm || !answer.waits) return true;
    }
    const most = answer.blank.maximum;
    const lacksPoints = confirm && draft.points === null && !answer.automatic;
    if (lacksPoints || (draft.points !== null && !(draft.points <= most))) {
      this.problem.textContent = `Not saved: give points from 0 to ${most}.`;
      return false;
    }
    this.send(answer, draft);
    return true;
  }

  async send(answer, draft) {
    this.drafts.delete(keyOf(answer));
    this.session.error = this.drafts.size ? this.session.error : "";
    this.loaded = draft;
    const reply = await this.session.save(answer, draft);
    if (!reply.done) {
      this.drafts.set(keyOf(answer), { place: placeOf(answer), draft });
      if (this.place && keyOf(this.place) === keyOf(answer)) this.shown = null;
      this.refresh();
    }
  }

  /** Keep what is not yet on the disk in the tab's storage, which outlives a reload. */
  remember() {
    const { overview, unanswered } = this.session;
    const name = `bayesnb-drafts ${overview.folder} ${overview.marker}`;
    if (!this.hasRecalled) {
      this.hasRecalled = true;
      const stored = JSON.parse(sessionStorage[name] ?? "[]");
      stored.forEach((each) => this.drafts.set(keyOf(each.place), each));
    }
    const sent = [...unanswered.values()]
      .map(({ request: { save, ...draft } }) => save && { place: placeOf(save), draft })
      .filter(Boolean);
    const typed = this.isEdited ? [{ place: this.place, draft: this.draft() }] : [];
    sessionStorage[name] = JSON.stringify([...this.drafts.values(), ...sent, ...typed]);
  }

  takeBack() {
    this.fill({ points: null, ticks: null, comment: "" });
    this.send(this.shown, this.draft());
    this.refresh();
    this.focus();
  }

  fill({ points, ticks, comment }) {
    this.ticks = ticks;
    this.points.value = points ?? "";
    this.comment.value = comment;
    this.drawRubric();
    this.offerComments();
  }

  /** Tick just these lines, and give their points. */
  tick(isTicked, points = null) {
    const rubric = this.exerciseOf(this.shown.exercise).rubric;
    const lines = rubric.filter(isTicked);
    const sum = lines.reduce((total, each) => total + each.points, 0);
    this.fill({
      points: rubric.length ? Number(sum.toFixed(10)) : points,
      ticks: rubric.length ? lines.map((each) => each.line) : null,
      comment: this.comment.value,
    });
    this.problem.textContent = "";
  }

  toggle(index) {
    const had = this.ticks ?? [];
    this.tick((each, at) => had.includes(each.line) !== (at === index));
  }

  press(event) {
    const { key, target } = event;
    const isTyping = target === this.comment || target === this.points;
    const isControl = ["SELECT", "BUTTON", "SUMMARY"].includes(target.tagName);
    const withControl = event.ctrlKey || event.metaKey;
    let action;
    if (key === "Escape") action = () => this.focus();
    else if (key === "Enter" && (withControl || !(isControl || target === this.comment))) {
      action = () => event.repeat || this.forward(true);
    } else if (target === this.comment && key === "ArrowDown") {
      const isAtEnd = this.comment.selectionStart === this.comment.value.length;
      action = isAtEnd && (() => this.earlier.firstChild?.focus());
    } else if (target.parentNode === this.earlier && key.startsWith("Arrow")) {
      const step = ["ArrowDown", "ArrowRight"].includes(key) ? "nextSibling" : "previousSibling";
      action = () => (target[step] ?? this.comment).focus();
    } else if (!isTyping && !withControl && !event.altKey && target.tagName !== "SELECT") {
      action = this.shortcut(key);
    }
    if (action) {
      event.preventDefault();
      action();
      this.refresh();
    }
  }

  shortcut(key) {
    const moves = { ArrowLeft: () => this.back(), ArrowRight: () => this.forward(false) };
    if (!this.shown) return moves[key];
    const { rubric, maximum } = this.exerciseOf(this.shown.exercise);
    if (/^[1-9]$/.test(key) && Number(key) <= rubric.length) return () => this.toggle(key - 1);
    const scroll = (pixels) => () => this.frame.contentWindow.scrollBy(0, pixels);
    return {
      ...moves,
      ArrowDown: scroll(120),
      ArrowUp: scroll(-120),
      0: () => this.tick(() => false, 0),
      f: () => this.tick(() => true, maximum),
      p: () => this.points.select(),
      c: () => this.comment.focus(),
    }[key.length === 1 ? key.toLowerCase() : key];
  }

  // Drawing

  draw() {
    const { overview, answers } = this.session;
    const answer = this.place && answers.get(keyOf(this.place));
    if (answer?.gone) {
      this.drafts.delete(keyOf(answer));
      this.place = null;
    }
    const first = this.place ? null : ([...this.drafts.values()][0]?.place ?? this.waiting()[0]);
    if (first) return this.arrive(first);

    const label = ({ name, waiting }) =>
      name + (waiting.length ? ` (${waiting.length} waiting)` : "");
    offer(
      this.exercise,
      overview.exercises.map((each) => [each.name, label(each)]),
      this.place?.exercise,
    );
    const graded = this.names.checked ? overview.students.filter((each) => each.graded) : [];
    offer(
      this.student,
      graded.map(({ id, name }) => [id, `${name} ${id}`.trim()]),
      this.place?.student,
    );
    this.student.hidden = !this.names.checked || !this.place;
    this.form.hidden = !(this.place && answer);
    if (!this.place) {
      const others = overview.waitingInAll && !this.session.unsaved.length;
      this.heading.textContent =
        "No answer waits for you. " +
        (others ? "Other markers' answers, or questions, still do. " : "") +
        "Choose an exercise to look through it.";
      this.shown = null;
    } else if (!answer) this.heading.textContent = "Loading…";
    else this.show(answer);
  }

  show(answer) {
    const exercise = this.exerciseOf(answer.exercise);
    if (answer !== this.shown) {
      const isNew = !this.shown;
      const kept = this.isEdited && this.draft();
      const unsaved = this.drafts.get(keyOf(answer))?.draft;
      if (isNew || answer.frame !== this.shown.frame) {
        if (this.frame.srcdoc !== answer.frame) this.frame.srcdoc = answer.frame;
        this.shownAt = performance.now();
      }
      if (kept && answer.stamp !== this.shown.stamp && this.shown.stamp) {
        this.problem.textContent =
          "This answer or its marks changed just now. Look before you save.";
      }
      this.shown = answer;
      this.loaded = { points: answer.points, ticks: answer.ticks, comment: answer.comment };
      if (!kept) this.fill(unsaved ?? this.loaded);
      this.ticks = this.ticks?.filter((line) => line in answer.blank.rubric) ?? null;
      this.drafts.delete(keyOf(answer)); // it is in the form now
      this.drawRubric();
      if (this.statementHtml !== exercise.html)
        this.statement.innerHTML = this.statementHtml = exercise.html;
      this.drawNotices(answer);
    }
    const { order, students } = this.session.overview;
    const { id, name } = students.find((each) => each.id === answer.student) ?? {};
    const position = order.indexOf(answer.student) + 1;
    this.heading.textContent =
      (position ? `Answer ${position} of ${order.length}` : "Another marker's answer") +
      (this.names.checked ? `, from ${`${name} ${id}`.trim()}` : "") +
      (answer.waits
        ? ": waiting"
        : answer.points === null
          ? ": scored automatically"
          : ": marked") +
      (this.session.taken.has(keyOf(answer)) ? ". It is open at another desk too" : "");
    this.points.placeholder = answer.blank.automatic ?? "";
    this.outOf.textContent = `of ${answer.blank.maximum}`;
    this.remove.hidden = answer.points === null && !answer.comment && !answer.marks.length;
  }

  drawNotices(answer) {
    const isPlain = answer.waits === "It is a written answer";
    const describe = (mark) =>
      `${mark.marker}${mark.time ? ` on ${mark.time.slice(0, 10)}` : ""}: ` +
      (mark.points === null ? "no points" : `${mark.points} of ${mark.maximum}`) +
      (mark.comment ? `, “${mark.comment}”` : "");
    const use = ({ points, ticks, comment }) => {
      const known = ticks?.filter((line) => line in answer.blank.rubric) ?? null;
      this.fill({ points, ticks: known, comment });
      this.send(answer, this.draft());
      this.forward(false);
    };
    const canUse = (mark) => answer.waits && mark.maximum === answer.blank.maximum;
    const line = (...parts) => element("p", { className: "line" }, ...parts);
    const automatic = answer.automatic && [
      `Automatic score: ${answer.automatic}.`,
      answer.waits && button("Use this", () => use({ points: null, comment: "" })),
    ];
    this.notices.replaceChildren(
      ...[
        answer.waits && !isPlain && element("p", { className: "reason" }, `${answer.waits}.`),
        automatic && line(automatic),
        ...answer.marks.map((mark) =>
          line(describe(mark), canUse(mark) && button("Use this", () => use(mark))),
        ),
      ].filter(Boolean),
    );
  }

  drawRubric() {
    const { rubric } = this.exerciseOf(this.shown.exercise);
    if (this.drawnRubric !== JSON.stringify(rubric)) {
      this.drawnRubric = JSON.stringify(rubric);
      const rows = rubric.map(({ html, points }, index) =>
        element(
          "label",
          {},
          element("kbd", {}, index < 9 && index + 1),
          element("input", {
            type: "checkbox",
            onchange: () => {
              this.toggle(index);
              this.refresh();
            },
          }),
          element("div", { innerHTML: html }),
          element("b", {}, points),
        ),
      );
      this.rubric.replaceChildren(...rows);
    }
    this.rubric.querySelectorAll("input").forEach((box, index) => {
      box.checked = Boolean(this.ticks?.includes(rubric[index].line));
    });
  }

  /** Earlier comments on this exercise that have the words typed so far. */
  offerComments() {
    const typed = this.comment.value.trim();
    const words = typed.toLowerCase().split(/\s+/);
    const justSaved = [...this.session.unanswered.values()]
      .filter(({ request }) => request.save?.exercise === this.shown.exercise)
      .map(({ request }) => request.comment);
    const known = new Set([...justSaved, ...this.exerciseOf(this.shown.exercise).comments]);
    const fits = (text) =>
      text && text !== typed && words.every((w) => text.toLowerCase().includes(w));
    const take = (text) => {
      this.comment.value = text;
      this.focus();
      this.offerComments();
      this.refresh();
    };
    const offers = [...known].filter(fits).slice(0, 6);
    this.earlier.replaceChildren(
      ...offers.map((text) => button(text, () => take(text), { title: text })),
    );
  }
}
