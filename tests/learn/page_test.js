// Answers every question of a lesson's page and steps through every map. The title then tells how it went.
async function checkPage() {
  const expect = (holds, what) => { if (!holds) throw new Error(what); };
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  expect(!data.parts[0].question || all(".run").length === 0, "results show before the prediction");
  for (let button; (button = all(".choices button:enabled")[0]);) button.click();
  await null;
  expect(all("section").length === data.parts.length, "a part is missing");
  expect(all("img").length === 0 && document.title !== "broken", "a lesson's text was obeyed");

  const recorded = data.parts.flatMap((part) => part.runs).filter((run) => run.steps.length);
  expect(all(".map").length === recorded.length && recorded.length > 0, "a map is missing");
  const journeys = new Map();
  for (const [i, map] of all(".map").entries()) {
    const next = all("button", map).find((button) => button.textContent === "Step");
    for (const step of recorded[i].steps) {
      expect(!/undefined|NaN/.test(map.querySelector(".memory").textContent + map.querySelector(".caption").textContent), "a value is missing");
      expect(all(".refusing", map).length === (step.event === "refusal" ? 1 : 0), "the full region is not marked");
      for (const chip of i === 0 ? all(".space .chip", map) : []) {
        const journey = journeys.get(chip.dataset.key) ?? [], space = chip.closest(".space").dataset.space;
        journeys.set(chip.dataset.key, journey.at(-1) === space ? journey : [...journey, space]);
      }
      next.click();
    }
  }
  return `the longest journey has ${Math.max(...[...journeys.values()].map((journey) => journey.length))} stops`;
}

checkPage().then((result) => (document.title = `all is well: ${result}`), (error) => (document.title = `failed: ${error.message}`));
