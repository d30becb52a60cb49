// dom.js: the report's data, and the only functions that put text into the page.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

const STATUSES = {
  "failed": { word: "FAIL", phrase: "failed" },
  "error": { word: "ERROR", phrase: "errored" },
  "passed": { word: "PASS", phrase: "passed" },
  "known-failure": { word: "KNOWN", phrase: "failed as known" },
  "skipped": { word: "SKIP", phrase: "skipped" },
};
const isFailure = (report) => report.status === "failed" || report.status === "error";

// Control and direction characters are spelled out, so that a text cannot hide or rearrange anything.
function visible(text) {
  return String(text).replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x80 ? "\\x" + code.toString(16).padStart(2, "0") : "\\u" + code.toString(16).padStart(4, "0");
  });
}

// Children may be nodes, texts, nested arrays, or anything falsy, which is left out.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, children);
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const quiet = (...children) => html("span", { class: "quiet" }, children);
const heading = (title, remark) => html("h3", {}, title, remark && quiet(remark));
const block = (text) => html("pre", { tabindex: 0 }, text);
const headRow = (titles) => html("thead", {}, html("tr", {}, titles.map((title) => html("th", { scope: "col" }, title))));

const formatNumber = (number) => number.toLocaleString("en");
const formatCount = (number, noun) => `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
const threeDigits = (number) => String(number >= 100 ? Math.round(number) : Number(number.toPrecision(3)));
const formatSeconds = (seconds) => (seconds < 1 ? `${threeDigits(seconds * 1000)} ms` : `${threeDigits(seconds)} s`);

function formatSize(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const unit = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log2(bytes) / 10)));
  return `${threeDigits(bytes / 1024 ** unit)} ${units[unit]}`;
}

