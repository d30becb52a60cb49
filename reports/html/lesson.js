// lesson.js: a lesson's page. The data is { title, parts, summary, next }, or { lessons } for the index.

// A line is a paragraph, and `this` is code.
const inline = (text) => text.split("`").map((piece, i) => (i % 2 ? html("code", {}, piece) : piece));
const prose = (text) => (text ?? "").split("\n").filter(Boolean).map((line) => html("p", {}, inline(line)));
const linesOf = (text) => text.replace(/\r?\n$/, "").split(/\r?\n/);
const linkTo = (lesson) => html("a", { href: encodeURIComponent(lesson.page) }, lesson.title);

function listing(source, markOf) {
  const rows = linesOf(source.text).map((line, i) =>
    html("div", { class: markOf(line, i + 1) }, html("span", { class: "number" }, String(i + 1)), line));
  return html("div", { class: "listing code", tabindex: 0 }, rows);
}

// Lines that the part before did not have are marked, and a program that it had is not shown again.
function programOf(part, before) {
  if (before && JSON.stringify(part.sources) === JSON.stringify(before.sources)) return [];
  return part.sources.map((source) => {
    const earlier = before?.sources.find(({ name }) => name === source.name);
    const known = new Set(earlier && linesOf(earlier.text));
    return html("figure", {}, html("figcaption", {}, source.name),
      listing(source, (line) => (earlier && !known.has(line) ? "changed" : undefined)));
  });
}

function runCard(run) {
  return html("div", { class: "run" },
    html("h3", {}, run.label),
    run.out && block(run.out),
    run.err && block(run.err),
    html("p", { class: "outcome" }, run.outcome),
    run.surprise && html("p", { class: "tone failed" }, `This run did not go as the lesson says: ${run.surprise}`));
}

const fold = (title, text, open) => html("details", { open: open ? "" : undefined }, html("summary", {}, title), block(text));

function evidenceOf(part, run) {
  const suffix = part.runs.length > 1 ? ` (${run.label})` : "";
  return [
    run.steps.length > 0 && [html("h3", {}, "Step through the run", quiet(suffix)), memoryMap(run.steps, part.sources)],
    run.diagnosis && fold(`Diagnosis${suffix}`, run.diagnosis, part.runs.length === 1),
    Object.entries(run.views).map(([view, lines]) => lines.length > 0 && fold(`All ${view} as a table${suffix}`, lines.join("\n"))),
  ];
}

function resultsOf(part) {
  return [
    html("div", { class: "runs" }, part.runs.map(runCard)),
    prose(part.explanation),
    part.runs.map((run) => evidenceOf(part, run)),
  ];
}

function questionOf(part, reveal) {
  const verdict = html("p", { class: "verdict", role: "status" });
  const choose = (chosen) => {
    buttons.forEach((button, i) => {
      button.disabled = true;
      button.className = i + 1 === part.answer ? "passed" : i + 1 === chosen ? "failed" : "";
    });
    if (part.answer) fill(verdict, chosen === part.answer ? "Right." : ["Not quite. The answer is: ", inline(part.choices[part.answer - 1])]);
    reveal();
  };
  const labels = part.choices.length ? part.choices : ["I have a prediction: run it"];
  const buttons = labels.map((label, i) => html("button", { type: "button", click: () => choose(i + 1) }, inline(label)));
  return html("div", { class: "question" },
    html("p", {}, html("b", {}, "Predict: "), inline(part.question)),
    part.runs.map((run) => html("p", { class: "quiet" }, `It will run on: ${run.label}`)),
    html("div", { class: "choices" }, buttons), verdict);
}

// What follows a question is drawn only once it is answered, since it would give the answer away.
function showFrom(index) {
  const page = byId("lesson"), part = data.parts[index];
  if (!part) {
    page.append(html("footer", {}, data.summary && [html("h2", {}, "Remember"), prose(data.summary)],
      data.next && html("p", {}, "Next: ", linkTo(data.next))));
    return;
  }
  const results = html("div");
  const reveal = () => {
    fill(results, resultsOf(part));
    showFrom(index + 1);
  };
  page.append(html("section", {}, part.heading && html("h2", {}, part.heading), prose(part.text),
    programOf(part, data.parts[index - 1]), part.question && questionOf(part, reveal), results));
  if (!part.question) reveal();
}

if (data.lessons) {
  fill(byId("lesson"), html("h1", {}, "The JVM's memory, one run at a time"),
    prose("Each lesson shows a short program and asks what it will do. Then you step through a recording of the run."),
    html("ol", {}, data.lessons.map((lesson) => html("li", {}, linkTo(lesson)))));
} else {
  fill(byId("lesson"), html("a", { href: "index.html" }, "All lessons"), html("h1", {}, data.title));
  showFrom(0);
}
