// page.js: the header, the filtered list and navigation. The address (#cases/7, #coverage/0) says what is open.
const PAGE_ROWS = 200;
const state = { section: null, open: null, status: null, limit: PAGE_ROWS };

const rows = data.rows.map((cells) => {
  const reports = cells.filter((index) => index !== null).map((index) => data.cases[index]);
  return { cells, reports, failing: reports.some(isFailure) };
}).sort((a, b) => b.failing - a.failing);

function searchText(row) {
  row.text ??= row.reports.flatMap((report) =>
    [report.name, report.file, report.why, report.tags, report.reasons, report.error?.class, report.error?.region,
      report.error?.message, report.checks?.filter((check) => !check.held).map((check) => check.observed)]).join("\n").toLowerCase();
  return row.text;
}

const searchWords = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
const shownVms = () => [...data.vms.keys()].filter((vm) => ["", String(vm)].includes(byId("vm").value));

function matchingRows() {
  const words = searchWords(), vms = shownVms(), tag = byId("tag").value;
  const wanted = (report) => report && (!state.status || report.status === state.status) && (!tag || report.tags?.includes(tag));
  return rows.filter((row) =>
    vms.some((vm) => wanted(data.cases[row.cells[vm]])) && words.every((word) => searchText(row).includes(word)));
}

// The cell that a row opens at: one with the chosen status, or else a failure, or else the first.
function leadingCell(row) {
  const cells = shownVms().map((vm) => row.cells[vm]).filter((index) => index !== null);
  return cells.find((index) => data.cases[index].status === state.status) ??
    cells.find((index) => isFailure(data.cases[index])) ?? cells[0];
}

const titleCell = (href, title, remark) => html("td", {}, html("a", { href }, title, html("small", {}, remark)));

function caseRow(row) {
  const [first] = row.reports;
  const badge = (index) => html("a", {
    class: `badge ${data.cases[index].status}`, href: `#cases/${index}`, title: data.cases[index].vm,
  }, STATUSES[data.cases[index].status].word);
  return html("tr", {}, titleCell(`#cases/${leadingCell(row)}`, first.name, casePlace(first)),
    shownVms().map((vm) => html("td", {}, row.cells[vm] === null ? quiet("\u2013") : badge(row.cells[vm]))));
}

function fileRow(index) {
  const file = data.files[index];
  return html("tr", {}, titleCell(`#coverage/${index}`, fileName(file), file.path),
    Object.keys(MEASURES).map((key) => html("td", {}, formatShare(file.totals[key]))));
}

// A VM is often named by a long path, whose end says most.
const vmTitle = (vm) => html("span", { title: vm }, vm.replace(/^\S*\/(?!bin\/java|java\b)(?=\S)/, "").replace(/^java -XX:\+(Use)?/, ""));

const SECTIONS = {
  cases: {
    title: "Cases", noun: "case", items: data.cases, matching: matchingRows, row: caseRow, detail: caseDetail,
    columns: () => ["Case", ...shownVms().map((vm) => vmTitle(data.vms[vm]))],
  },
  coverage: {
    title: "Coverage", noun: "source", items: data.files, row: fileRow, detail: fileDetail,
    matching: () => [...data.files.keys()].filter((index) =>
      searchWords().every((word) => data.files[index].path.toLowerCase().includes(word))),
    columns: () => ["Source", ...Object.values(MEASURES)],
  },
};

function markCurrent() {
  for (const row of byId("table").querySelectorAll("tbody tr")) {
    const links = [...row.querySelectorAll("a")];
    for (const link of links) link.ariaCurrent = link.hash === `#${state.section}/${state.open}` ? "true" : null;
    row.classList.toggle("current", links.some((link) => link.ariaCurrent));
  }
}

function showList() {
  const section = SECTIONS[state.section], matching = section.matching(), shown = matching.slice(0, state.limit);
  fill(byId("table"), html("table", {}, headRow(section.columns()), html("tbody", {}, shown.map(section.row))));
  fill(byId("shown"), matching.length ? `${formatNumber(shown.length)} of ${formatCount(matching.length, section.noun)}` : "Nothing matches.");
  byId("more").hidden = shown.length === matching.length;
  byId("statuses").hidden = state.section !== "cases";
  for (const menu of [byId("tag"), byId("vm")]) menu.hidden = state.section !== "cases" || menu.options.length < (menu.id === "vm" ? 3 : 2);
  markCurrent();
}

function refilter() {
  state.limit = PAGE_ROWS;
  showList();
}

function showDetail() {
  const section = SECTIONS[state.section], item = section.items[state.open], detail = byId("detail");
  fill(detail, html("a", { class: "back", href: `#${state.section}` }, `\u2190 ${section.title}`), item && section.detail(item));
  detail.scrollTop = 0;
  for (const listing of detail.querySelectorAll(".source")) {
    listing.scrollTop = (listing.querySelector(".thrown")?.offsetTop ?? 0) - listing.clientHeight / 2;
  }
}

function followAddress() {
  const [name, index] = location.hash.slice(1).split("/");
  const section = name === "coverage" && data.files.length ? name : "cases";
  const chosen = /^\d+$/.test(index) && index < SECTIONS[section].items.length;
  if (section !== state.section) {
    Object.assign(state, { section, open: null });
    refilter();
  }
  state.open = chosen ? Number(index) : state.open ?? byId("table").querySelector("tbody a")?.hash.split("/")[1];
  document.body.classList.toggle("reading", chosen);
  for (const tab of byId("tabs").children) tab.ariaCurrent = tab.hash === `#${section}` ? "page" : null;
  showDetail();
  markCurrent();
  // A narrow screen shows one pane at a time, and the focus must follow.
  if (!byId("list").offsetParent) {
    byId("detail").focus();
    scrollTo(0, 0);
  } else if (!chosen && !byId("detail").offsetParent && document.readyState === "complete") {
    byId("table").querySelector(".current a")?.focus();
  }
}

function step(direction) {
  const links = [...byId("table").querySelectorAll("tbody td:first-child a")];
  const next = links[links.findIndex((link) => link.closest(".current")) + direction];
  next?.focus();
  next?.click();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("input, select"), inTable = byId("table").contains(event.target);
  const actions = {
    "/": !typing && (() => byId("search").focus()),
    "j": !typing && (() => step(1)),
    "k": !typing && (() => step(-1)),
    "ArrowDown": (inTable || event.target === byId("search")) && (() => step(1)),
    "ArrowUp": inTable && (() => step(-1)),
    "Enter": inTable && event.target.ariaCurrent && byId("detail").offsetParent && (() => byId("detail").focus()),
    "Escape": !typing && (() => {
      location.hash = state.section;
      byId("table").querySelector(".current a")?.focus();
    }),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]();
}

function statusButton(status, count) {
  const click = ({ target }) => {
    state.status = state.status === status ? null : status;
    for (const button of byId("statuses").children) button.ariaPressed = button === target && state.status !== null;
    refilter();
  };
  return html("button", { class: status, "aria-pressed": false, click }, `${formatNumber(count)} ${STATUSES[status].phrase}`);
}

function showHeader() {
  const counts = Object.keys(STATUSES).map((status) => [status, data.cases.filter((report) => report.status === status).length])
    .filter(([, count]) => count);
  const failures = data.cases.filter(isFailure).length, passes = Object.fromEntries(counts).passed ?? 0;
  const tone = failures ? "failed" : passes && !data.incomplete ? "passed" : "known-failure";
  fill(byId("verdict"), html("span", { class: `tone ${tone}` },
    `${formatNumber(failures || passes)} of ${formatNumber(data.cases.length)} ${failures ? "failed" : "passed"}`));
  fill(byId("facts"), [formatSeconds(data.seconds), data.shard && `shard ${data.shard.index}/${data.shard.count}`,
    `seed ${data.seed}`, data.coverage && `${formatShare(data.coverage.lines)} of lines`,
    data.coverage?.faults.found && `${formatShare(data.coverage.faults)} of fault sites`,
    data.started?.replace("T", " ").replace("Z", " UTC")].filter(Boolean).join(" \u00b7 "));
  fill(byId("share"), counts.map(([status, count]) => html("span", { class: status, style: `flex: ${count}` })));
  fill(byId("statuses"), counts.map(([status, count]) => statusButton(status, count)));
  fill(byId("incomplete"), `This run is incomplete: ${formatNumber(data.cases.length)} of ${formatCount(data.planned, "case")} finished.`);
  byId("incomplete").hidden = !data.incomplete;
  fill(byId("tabs"), data.files.length && Object.entries(SECTIONS).map(([name, { title }]) => html("a", { href: `#${name}` }, title)));
}

function start() {
  const option = (label, value) => html("option", { value }, label);
  const tags = [...new Set(data.cases.flatMap((report) => report.tags ?? []))].sort();
  fill(byId("tag"), option("All tags", ""), tags.map((tag) => option(tag, tag)));
  fill(byId("vm"), option("All VMs", ""), data.vms.map(option));
  showHeader();
  byId("filters").addEventListener("input", refilter);
  byId("more").addEventListener("click", () => {
    state.limit += 5 * PAGE_ROWS;
    showList();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  followAddress();
}

start();
