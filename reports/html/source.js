// source.js: a source listing, with its coverage and remarks on single lines.
// The values of CounterKind in coverage.h.
const [BRANCH, LINE, ALLOCATION, CALL, HANDLER, FAULTED_HANDLER] = [1, 2, 3, 4, 5, 6];

function countersByLine(counters) {
  const lines = new Map();
  for (const [kind, line, site, count] of counters) {
    if (!lines.has(line)) lines.set(line, []);
    lines.get(line).push({ kind, site, count });
  }
  return lines;
}

function coverageRemarks(counters) {
  const ofKind = (kind) => counters.filter((counter) => counter.kind === kind);
  const hit = (kind) => ofKind(kind).filter((counter) => counter.count > 0);
  const remarks = [];
  if (hit(LINE).length && hit(BRANCH).length < ofKind(BRANCH).length) {
    remarks.push({ tone: "known-failure", text: `${hit(BRANCH).length} of ${ofKind(BRANCH).length} branches taken` });
  }
  for (const [kind, noun] of [[ALLOCATION, "allocation"], [CALL, "call"]]) {
    const tried = hit(kind).length, all = ofKind(kind).length;
    if (!all) continue;
    const tone = tried === all ? "passed" : tried ? "known-failure" : "skipped";
    remarks.push({ tone, text: `fault tried at ${tried} of ${formatCount(all, noun)}` });
  }
  if (hit(FAULTED_HANDLER).some(({ site }) => !hit(HANDLER).some((plain) => plain.site === site))) {
    remarks.push({ tone: "error", text: "ran only because of a fault" });
  }
  return remarks;
}

function sourceLine(text, number, counters, marked) {
  const hits = counters?.find((counter) => counter.kind === LINE)?.count;
  const tone = hits === undefined ? "" : hits ? "passed" : "failed";
  const remarks = [...marked.map((remark) => ({ tone: "failed", text: remark })), ...coverageRemarks(counters ?? [])];
  const shade = marked.length ? "thrown" : hits === 0 ? "missed" : "";
  return [
    html("div", { class: shade },
      html("span", { class: "number" }, number),
      counters && html("span", { class: `hits ${tone}`, title: hits },
        hits?.toLocaleString("en", { notation: "compact" })),
      text),
    remarks.length && html("div", { class: `remarks ${shade}` },
      remarks.map((remark) => html("span", { class: remark.tone }, `\u2191 ${remark.text}`))),
  ];
}

// `marks` is a list of {line, text}.
function sourceListing({ text, counters }, marks, style = "") {
  const byLine = counters && countersByLine(counters);
  const lines = data.texts[text].replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
  return html("div", { class: `source code ${counters ? "counted" : ""} ${style}`, tabindex: 0 },
    lines.map((line, index) => sourceLine(line, index + 1, byLine && (byLine.get(index + 1) ?? []),
      marks.filter((mark) => mark.line === index + 1).map((mark) => mark.text))));
}

const MEASURES = { lines: "Lines", branches: "Branches", methods: "Methods", faults: "Fault sites" };
const formatShare = ({ hit, found }) => (found ? `${Math.floor((1000 * hit) / found) / 10}%` : "\u2013");

function measureTiles(totals) {
  return html("div", { class: "measures" }, Object.entries(MEASURES).map(([key, title]) =>
    html("div", {}, quiet(title), html("b", {}, formatShare(totals[key])),
      quiet(`${formatNumber(totals[key].hit)} of ${formatNumber(totals[key].found)}`))));
}

const fileName = (file) => file.path.split("/").pop();

function fileDetail(file) {
  return [
    html("h2", {}, fileName(file)),
    html("p", { class: "quiet" }, file.path),
    measureTiles(file.totals),
    file.text === null ? html("p", {}, "The source was not found when this report was written.")
      : sourceListing(file, [], "whole"),
  ];
}

