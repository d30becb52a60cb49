// case.js: everything about one case on one VM.
const casePlace = (report) => (report.line ? `${report.file}:${report.line}` : report.file);
const callout = (tone, ...children) => html("p", { class: `callout ${tone}` }, children);
const outcome = (good, text) => html("span", { class: `tone ${good ? "passed" : "failed"}` }, `${good ? "\u2713" : "\u2717"} ${text}`);

function caseHead(report) {
  return [
    html("h2", {}, html("span", { class: `badge ${report.status}` }, STATUSES[report.status].word), " ", report.name),
    html("p", { class: "quiet" }, [casePlace(report), report.vm, formatSeconds(report.seconds)].join(" \u00b7 "),
      report.tags?.map((tag) => [" ", html("span", { class: "tag" }, tag)])),
    report.why && html("p", {}, report.why),
    report.reasons.map((reason) => callout(report.status, reason)),
    report.notes?.map((note) => callout("skipped", note)),
  ];
}

function checksSection({ checks }) {
  const cell = (text) => html("td", { class: "code" }, text ?? quiet("none"));
  return checks && [
    heading("Expectations"),
    html("table", { class: "checks" }, headRow(["Check", "Expected", "Observed"]),
      html("tbody", {}, checks.map((check) => html("tr", { class: check.held ? "" : "failed" },
        html("td", {}, outcome(check.held, check.key)), cell(check.expected), cell(check.observed))))),
  ];
}

function faultsSection({ faults }) {
  return faults && [
    heading("Faults"),
    faults.map((fault) => html("p", {}, outcome(fault.fired, fault.fired ? "fired" : "never fired"), "  ", fault.plan,
      fault.outcome && quiet(` \u00b7 ${fault.outcome}`))),
  ];
}

function framesBlock(frames) {
  const SHOWN = 8;
  const lines = (some) => block(some.map((frame) => `at ${frame}`).join("\n"));
  return frames.length && [
    lines(frames.slice(0, SHOWN)),
    frames.length > SHOWN && html("details", {},
      html("summary", {}, formatCount(frames.length - SHOWN, "more frame")), lines(frames.slice(SHOWN))),
  ];
}

function errorSection({ error, diagnosis }) {
  const evidence = error?.evidence ? ` (${error.evidence})` : "";
  return [
    error && [
      heading("Error", `region ${error.region}${evidence} \u00b7 thread ${error.thread} \u00b7 ${error.caught ? "caught" : "uncaught"}`),
      html("p", { class: "code" }, html("b", {}, error.class), error.message !== null && `: ${error.message}`),
      framesBlock(error.frames),
    ],
    diagnosis && [heading("Diagnosis"), block(diagnosis)],
  ];
}

function commandLine(command) {
  const text = block(command);
  const click = ({ target }) => {
    getSelection().selectAllChildren(text); // stays selected where the clipboard is out of reach
    navigator.clipboard?.writeText(command).then(() => fill(target, "Copied"), () => fill(target, "Selected"));
  };
  return html("div", { class: "command" }, text, html("button", { click }, "Copy"));
}

// Tokens are plain words, and anything else is quoted, because the reader may paste this into a shell.
const replayCommand = (token) => `spillway replay ${/^[\w.-]+$/.test(token) ? token : `'${token.replaceAll("'", "'\\''")}'`}`;

function sweepSection({ sweep }) {
  return sweep && [
    heading("Sweep", `tried ${formatNumber(sweep.tried)} of ${formatCount(sweep.points, "point")}`),
    !sweep.findings.length && html("p", {}, "No findings."),
    sweep.findings.map((finding) => [
      callout(finding.note ? "skipped" : "failed", html("b", {}, finding.kind),
        ` after a fault in ${finding.region}, at ${formatCount(finding.count, "point")}`, finding.label && ` (${finding.label})`,
        finding.detail && `\n${finding.detail}`),
      framesBlock(finding.frames),
      finding.replay && commandLine(replayCommand(finding.replay)),
    ]),
  ];
}

// The innermost frame that lies in one of the case's sources, as {source, line}.
function innermostPlace(frames, sources) {
  for (const frame of frames) {
    const [, file, line] = /\(([^():]+):(\d+)\)$/.exec(frame) ?? [];
    const source = sources.find(({ name }) => name.split("/").pop() === file);
    if (source) return { source, line: Number(line) };
  }
  return {};
}

function sourcesSection({ sources = [], error, sweep }) {
  const marks = (sweep?.findings ?? []).map((finding) =>
    ({ ...innermostPlace(finding.frames, sources), text: `${finding.kind} after a fault here` }));
  if (error) marks.push({ ...innermostPlace(error.frames, sources), text: `${error.class?.split(".").pop()} arose here` });
  return sources.map((source) =>
    [heading("Source", source.name), sourceListing(source, marks.filter((mark) => mark.source === source))]);
}

function outputsSection({ outputs = [] }) {
  return outputs.filter(({ text }) => data.texts[text])
    .map(({ stream, path, text }) => [heading(stream, path), block(data.texts[text])]);
}

function rerunSection({ rerun }) {
  return rerun && [heading("Run it again"), commandLine(rerun)];
}

function caseDetail(report) {
  return [caseHead, checksSection, faultsSection, usageSection, sweepSection, errorSection, sourcesSection,
    outputsSection, rerunSection].map((section) => section(report));
}

