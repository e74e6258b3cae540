// The desk: three panels, and a line that says what is saved.
/* global element, button, plural, Session, AnswersPanel, QuestionsPanel, FilesPanel */

function render({ model, el }) {
  let front = null;
  const context = () => ({
    ...answers.route.context(),
    filesOf: front === files ? files.student.value : null,
  });
  const session = new Session(model, context, draw);
  const answers = new AnswersPanel(session, draw);
  const questions = new QuestionsPanel(session);
  const files = new FilesPanel(session);
  const panels = [questions, answers, files];

  const tabs = panels.map((panel) => button("", () => bringForward(panel), { role: "tab" }));
  const status = element(
    "span",
    { className: "quiet gap", role: "status" },
    "Opening the records…",
  );
  const warning = element("p", { className: "problem", role: "alert" });
  const update = button(
    "Update the reports",
    () => answers.keep(false) && session.ask({ publish: true }),
  );
  const retry = button("Go to the unsaved mark", () => {
    answers.leaveFor(() => [...answers.drafts.values()][0]?.place ?? answers.route.place, false);
  });
  const root = element(
    "div",
    { className: "bayesnb-desk" },
    element(
      "div",
      { className: "line" },
      element("div", { role: "tablist" }, tabs),
      status,
      update,
    ),
    warning,
    retry,
    panels.map((panel) => panel.node),
  );
  root.onkeydown = (event) => event.stopPropagation();
  [retry, ...tabs, ...panels.map((panel) => panel.node)].forEach((node) => (node.hidden = true));

  function bringForward(panel) {
    if (front === answers && !answers.keep(false)) return;
    front = panel;
    draw();
    session.ask();
    panel.node.focus({ preventScroll: true });
  }

  function draw() {
    const { overview, unsaved } = session;
    const silent = "The kernel is not answering. If it was restarted, run this cell again";
    const atRisk = unsaved.length
      ? `, and you will be offered ${plural(unsaved.length, "unsaved mark")}.`
      : ".";
    warning.textContent = session.isOverdue ? silent + atRisk : session.error;
    if (!overview) return;
    answers.remember();
    if (!front)
      return bringForward(overview.queries.length && !answers.drafts.size ? questions : answers);
    if (front === questions && questions.hadSome && !overview.queries.length) {
      questions.hadSome = false;
      return bringForward(answers);
    }
    questions.hadSome = overview.queries.length > 0;

    const titles = [
      `Questions (${overview.queries.length})`,
      `Answers (${answers.route.waiting().length})`,
      "Files",
    ];
    panels.forEach((panel, index) => {
      panel.node.hidden = panel !== front;
      Object.assign(tabs[index], {
        hidden: false,
        textContent: titles[index],
        ariaSelected: panel === front,
      });
    });
    front.draw();
    retry.hidden = !answers.drafts.size;
    let state = session.published ? "Saved, and the reports are up to date." : "Saved.";
    if (unsaved.length) state = "Saving…";
    else if (answers.isEdited) state = "This mark is not saved yet.";
    else if (session.error) state = "";
    status.textContent = `Marking as ${overview.marker}. ${state}`;
  }

  const warnOfLoss = (event) => {
    if (session.unsaved.length || answers.isEdited || answers.drafts.size) event.preventDefault();
  };
  window.addEventListener("beforeunload", warnOfLoss);
  el.append(root);
  const stop = session.start(() => !document.hidden && root.offsetParent !== null);
  return () => {
    stop();
    window.removeEventListener("beforeunload", warnOfLoss);
  };
}

export default { render };
