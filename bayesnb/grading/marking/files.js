// Whose each file is and which one counts: the open questions, and any student's files.
/* global element, button, offer, sandboxedFrame */
/* exported QuestionsPanel, FilesPanel */

/** A table of files, each with what can be done to it. */
function fileTable(session, files, canChoose) {
  const frame = sandboxedFrame("The student's own cells");
  frame.hidden = true;
  const read = async (file) => {
    frame.srcdoc = (await session.ask({ read: file.attempt })).frame ?? "";
    frame.hidden = false;
  };
  const row = (file) => {
    const owner = element("input", {
      "aria-label": "Its owner's id",
      placeholder: "an id",
      size: 9,
    });
    const give = () => owner.value.trim() && session.ask({ give: file.attempt, to: owner.value });
    owner.onkeydown = (event) => event.key === "Enter" && give();
    const count = () => session.ask({ count: file.attempt });
    const cells = [
      file.student,
      [
        `${file.number}. ${file.label}`,
        element("div", { className: "quiet" }, `${file.source} ${file.date}`),
      ],
      file.state,
      file.readable && button("Read", () => read(file)),
      canChoose &&
        file.student &&
        (file.counts
          ? element("b", {}, "Counts")
          : file.readable && button("Count this one", count)),
      [button("Give to", give), owner],
      file.student && button("Set aside", () => session.ask({ give: file.attempt, to: "" })),
    ];
    return element(
      "tr",
      {},
      cells.map((cell) => element("td", {}, cell)),
    );
  };
  return element("div", {}, element("table", {}, files.map(row)), frame);
}

/** Replace a node's content only if its data has changed, so that typing is not lost. */
function redraw(node, data, make) {
  const text = JSON.stringify(data);
  if (node.drawn !== text) node.replaceChildren(...make());
  node.drawn = text;
}

class QuestionsPanel {
  node = element("div", { tabIndex: -1 });

  constructor(session) {
    this.session = session;
  }

  draw() {
    const { queries, queriesShown } = this.session.overview;
    redraw(this.node, queries, () => [
      ...queries.slice(0, queriesShown).map((query) => this.card(query, queries)),
      element(
        "p",
        {},
        queries.length > queriesShown ? `And ${queries.length - queriesShown} more.` : "",
      ),
      element("p", {}, queries.length ? "" : "No question is open."),
    ]);
  }

  card(query, queries) {
    // The next question takes this one's place, so half a double click must not answer it.
    const decide = (decisions) => (event) =>
      event.detail < 2 && this.session.ask({ decide: decisions });
    const buttons = Object.entries(query.options).map(([label, decisions]) =>
      button(label, decide(decisions), { className: "primary" }),
    );
    for (const label of query.kind === "attempts" ? [] : Object.keys(query.options)) {
      const alike = queries.filter((each) => each.kind === query.kind && label in each.options);
      const all = Object.assign({}, ...alike.map((each) => each.options[label]));
      if (alike.length > 1 && alike[0] === query)
        buttons.push(button(`${label}, for all ${alike.length}`, decide(all)));
    }
    return element(
      "section",
      {},
      element("p", { className: "heading" }, query.text),
      fileTable(this.session, query.files, false),
      element("div", { className: "line" }, buttons),
    );
  }
}

class FilesPanel {
  constructor(session) {
    this.session = session;
    this.student = element("select", { "aria-label": "Student", onchange: () => session.ask() });
    this.table = element("div");
    const note =
      "Every file that was received is kept. Marks stay with the file that they were given to.";
    this.node = element(
      "div",
      { tabIndex: -1 },
      this.student,
      element("p", { className: "quiet" }, note),
      this.table,
    );
  }

  draw() {
    const { overview, files } = this.session;
    const pairs = overview.students.map(({ id, name }) => [id, `${name} ${id}`.trim()]);
    if (overview.hasAside) pairs.push(["", "Files that were set aside"]);
    const before = this.student.selectedIndex < 0 ? null : this.student.value;
    offer(this.student, pairs, pairs.some(([id]) => id === before) ? before : pairs[0]?.[0]);
    if (pairs.length && this.student.value !== before) this.session.ask();
    const own = files.filter((file) => file.student === this.student.value);
    redraw(this.table, own, () => [fileTable(this.session, own, true)]);
  }
}
