// The marker's way through the answers. A place is {exercise, student}.
/* global keyOf */
/* exported Route */

const FETCHED_AHEAD = 3;

class Route {
  place = null; // null when nothing waits
  cameWaiting = false;
  history = [];

  constructor(session) {
    this.session = session;
  }

  goTo(place) {
    if (this.place) this.history.push({ place: this.place, cameWaiting: this.cameWaiting });
    this.place = place;
    const exercise = place && this.session.exerciseOf(place.exercise);
    this.cameWaiting = exercise?.waiting.includes(place.student);
  }

  goBack() {
    Object.assign(this, this.history.pop());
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
}
