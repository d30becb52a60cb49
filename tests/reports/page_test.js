// Appended to a copy of index.html by page.sh. It uses the page as a reader would, and leaves its verdict in the title.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const settle = () => new Promise((resolve) => setTimeout(resolve, 50));
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

function check(claim, holds) {
  if (!holds) throw new Error(claim);
}

function type(text) {
  one("#search").value = text;
  one("#search").dispatchEvent(new Event("input", { bubbles: true }));
}

const scenarios = {
  async hostile() {
    const detail = one("#detail");
    check("markup stays text", detail.textContent.includes("<\/script><img src=x") && !one("img"));
    check("control bytes are spelled out", detail.textContent.includes("\\x1b[2J") && !detail.textContent.includes("\x1b"));
    check("the failing line is marked", one(".thrown").textContent.includes("second"));
    check("coverage is on the source", detail.textContent.includes("ran only because of a fault") && one(".missed"));
    check("nothing spills sideways", document.documentElement.scrollWidth <= innerWidth);
    check("the warning is hidden", one("#incomplete").hidden);
    location.hash = "coverage/0";
    await settle();
    check("coverage has totals", one(".measures").textContent.includes("66.6%"));
  },

  async incomplete() {
    check("the warning shows", !one("#incomplete").hidden && one("#incomplete").textContent.includes("6 of 7"));
  },

  async large() {
    check("one page of rows is drawn", all("#table tbody tr").length === 200);
    check("failures come first", one("#table tbody tr").textContent.includes("case 99."));
    check("thinning keeps the peak", one("figcaption").textContent.includes("peak 32 MiB of 32 MiB"));
    check("the plot has every mark", ["limit", "collection", "injection", "error"].every((kind) => one(`figure .at-${kind}`)));
    press("j");
    await settle();
    check("j opens the next case", one("h2").textContent.includes("case 199."));
    press("/");
    check("/ goes to the search", document.activeElement === one("#search"));
    type("CASE 9998.");
    check("search finds a case beyond the first page", all("#table tbody tr").length === 1);
    type("");
    one("#statuses .failed").click();
    check("the status filter works", one("#shown").textContent === "100 of 100 cases");
  },
};

addEventListener("load", async () => {
  try {
    await settle();
    await scenarios[location.search.slice(1)]();
    document.title = document.title.startsWith("Spillway") ? "all is well" : "a script was injected";
  } catch (error) {
    document.title = `not so: ${error.message}`;
  }
});
