// The form for one mark: the rubric's ticks, the points, and a comment.
/* global element, button */
/* exported MarkForm */

class MarkForm {
  ticks = null; // null until the rubric is used

  /** `changed()` is called after each edit. `extra` goes beside the points. */
  constructor(session, changed, extra) {
    Object.assign(this, { session, changed });
    this.rubric = element("div", { className: "rubric" });
    this.points = element("input", {
      "aria-label": "Points",
      inputMode: "decimal",
      size: 4,
      oninput: changed,
    });
    this.outOf = element("span");
    this.comment = element("textarea", {
      "aria-label": "Comment",
      placeholder: "A comment for the student. $…$ makes a formula.",
      rows: 3,
      oninput: () => {
        this.offerComments();
        changed();
      },
    });
    this.earlier = element("div", { className: "earlier", "aria-label": "Earlier comments" });
    const points = element("div", { className: "line" }, "Points", this.points, this.outOf, extra);
    this.node = element("div", {}, this.rubric, points, this.comment, this.earlier);
  }

  get exercise() {
    return this.session.exerciseOf(this.name);
  }

  /** Set the form up for an exercise, and keep what has been entered. */
  use(name, automaticPoints) {
    this.name = name;
    this.points.placeholder = automaticPoints ?? "";
    this.outOf.textContent = `of ${this.exercise.maximum}`;
    this.setTicks(this.ticks);
  }

  setTicks(ticks) {
    const lines = this.exercise.rubric.map((each) => each.line);
    this.ticks = ticks?.filter((line) => lines.includes(line)) ?? null;
    this.drawRubric();
  }

  draft() {
    const typed = this.points.value.trim().replace(",", ".");
    const points = typed === "" ? null : /^\d*\.?\d+$/.test(typed) ? Number(typed) : NaN;
    return { points, ticks: this.ticks, comment: this.comment.value.trim() };
  }

  fill({ points, ticks, comment }) {
    this.setTicks(ticks);
    this.points.value = points ?? "";
    this.comment.value = comment;
    this.offerComments();
  }

  /** Tick just these lines, and give their points. */
  tick(isTicked, points = null) {
    const rubric = this.exercise.rubric;
    const lines = rubric.filter(isTicked);
    const sum = lines.reduce((total, each) => total + each.points, 0);
    this.fill({
      points: rubric.length ? Number(sum.toFixed(10)) : points,
      ticks: rubric.length ? lines.map((each) => each.line) : null,
      comment: this.comment.value,
    });
    this.changed();
  }

  toggle(index) {
    const had = this.ticks ?? [];
    this.tick((each, at) => had.includes(each.line) !== (at === index));
  }

  drawRubric() {
    const { rubric } = this.exercise;
    if (this.drawnRubric !== JSON.stringify(rubric)) {
      this.drawnRubric = JSON.stringify(rubric);
      const rows = rubric.map(({ html, points }, index) =>
        element(
          "label",
          {},
          element("kbd", {}, index < 9 && index + 1),
          element("input", {
            type: "checkbox",
            onchange: () => this.toggle(index),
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
      .filter(({ request }) => request.save?.exercise === this.exercise.name)
      .map(({ request }) => request.comment);
    const known = new Set([...justSaved, ...this.exercise.comments]);
    const fits = (text) =>
      text && text !== typed && words.every((w) => text.toLowerCase().includes(w));
    const take = (text) => {
      this.comment.value = text;
      this.offerComments();
      this.changed();
      this.node.closest("[tabindex]").focus({ preventScroll: true });
    };
    const offers = [...known].filter(fits).slice(0, 6);
    this.earlier.replaceChildren(
      ...offers.map((text) => button(text, () => take(text), { title: text })),
    );
  }
}
