// map.js: the memory map. It draws one recorded step at a time (docs/learn.md has their format), and knows no lesson.
const PLAY_MILLISECONDS = 700, MOVE_MILLISECONDS = 500, LEAST_SCALE = 4 << 20;

const size = (bytes) => (bytes > 0 ? formatSize(bytes) : "0 B");
const percent = (part, whole) => `${Math.min(100, (100 * part) / whole)}%`;
const hueOf = (id) => `--hue: ${(id * 137.5 + 70) % 360}`;
const withoutPackage = (text) => text.replace(/^(?:[a-z]\w*\.)+(?=[A-Z])/, "");
const programFrame = (step) => step.threads[0]?.frames.find((frame) => frame.method && !frame.native);

function captionOf(step) {
  const frame = programFrame(step), pass = step.pass > 1 ? ` (pass ${formatNumber(step.pass)})` : "";
  switch (step.event) {
    case "line": return `About to run line ${frame.line}, in ${frame.method}${pass}`;
    case "bytecode": return `About to run ${step.code.find(({ pc }) => pc === frame.pc)?.text ?? `bytecode ${frame.pc}`}`;
    case "collecting": return "A collection begins";
    case "minor":
    case "full": return `After ${step.event} collection ${step.pass} (${step.cause})`;
    default: return step.region === "none" ? "The JVM refuses an array past its limit"
      : `Refused: ${size(step.request)} of ${step.region} memory. The error is thrown`;
  }
}

const badge = (id) => html("span", { class: "id", style: hueOf(id) }, String(id));

function valueOf(value) {
  return html("span", { class: "value" }, value.name && `${value.name} = `, value.object && badge(value.object), withoutPackage(value.text));
}

function chipOf(object, key) {
  const age = object.space.startsWith("survivor") ? `, age ${object.age}` : "";
  const title = `${size(object.bytes)} at offset ${formatNumber(object.offset)} of ${object.space}`;
  return html("span", { class: object.named ? "chip" : "chip unnamed", "data-key": `${key}${object.id}`, title },
    badge(object.id), withoutPackage(object.text), age && quiet(age));
}

// With no limit, a bar is drawn against a size that the run stays well below.
function barOf({ used, limit }, key, most, objects = []) {
  const whole = limit > 0 ? limit : most;
  const marks = objects.map((object) => html("i", {
    class: object.named ? "mark" : "mark unnamed", "data-key": `mark${object.id}`,
    style: `${hueOf(object.id)}; left: ${percent(object.offset, whole)}; width: ${percent(object.bytes, whole)}`,
  }));
  return html("div", { class: "bar" }, html("i", { class: "used", "data-fill": key, style: `width: ${percent(used, whole)}` }), marks);
}

const usageOf = ({ used, limit }) => (limit > 0 ? `${size(used)} of ${size(limit)}` : `${size(used)}, no limit`);
const titleOf = (title, remark) => html("h4", {}, title, " ", quiet(remark));
const panel = (step, region, ...children) =>
  html("div", { class: step.region === region ? "panel refusing" : "panel", "data-region": region }, children);
const labelled = (label, values) => html("div", { class: "values" }, quiet(label), values.map(valueOf));

function frameOf(frame) {
  if (frame.skipped) {
    return html("div", { class: "frame quiet" }, frame.jdk ? `${formatCount(frame.skipped, "frame")} of the JDK` : formatCount(frame.skipped, "more frame"));
  }
  return html("div", { class: frame.native ? "frame native" : "frame" },
    html("b", {}, frame.method), " ", quiet(frame.native ? "native: no pc" : `line ${frame.line}, pc ${frame.pc}`),
    frame.locals.length > 0 && labelled("locals", frame.locals),
    frame.operands && labelled("operand stack", frame.operands));
}

function stacksOf(step) {
  const threads = step.threads.map((thread) =>
    [titleOf(`Stack of "${thread.name}"`, usageOf(thread)), barOf(thread, `stack ${thread.name}`), thread.frames.map(frameOf)]);
  const variables = (title, values) => values.length > 0 && [html("h4", {}, title), html("div", { class: "values" }, values.map(valueOf))];
  return [
    panel(step, "stack", threads.length ? threads : titleOf("Stacks", "none runs the program")),
    panel(step, "native", titleOf("Threads", `${formatNumber(step.thread_count)} alive, with the JVM's own`),
      variables("Static fields", step.statics), variables("JNI global handles", step.handles)),
  ];
}

function heapOf(step) {
  const spaces = step.spaces.map((space) => {
    const objects = step.objects.filter((object) => object.space === space.name);
    return html("div", { class: `space ${space.name.replace(/ .*/, "")}`, "data-space": space.name },
      html("h5", {}, space.name, " ", quiet(usageOf(space))), barOf(space, space.name, 0, objects),
      html("div", { class: "chips" }, objects.map((object) => chipOf(object, "chip"))));
  });
  return panel(step, "heap", titleOf("Heap", "a dashed object is one that no variable shown here names"), html("div", { class: "spaces" }, spaces));
}

function otherRegionsOf(step, mostMetadata) {
  const { metadata, direct } = step, more = metadata.own - metadata.names.length;
  const chips = (key, belongs) => html("div", { class: "chips" }, step.objects.filter(belongs).map((object) => chipOf(object, key)));
  return html("div", { class: "others" },
    panel(step, metadata.name, titleOf(metadata.name === "permgen" ? "PermGen" : "Metaspace", usageOf(metadata)),
      barOf(metadata, "metadata", mostMetadata),
      html("p", { class: "quiet" }, `${formatNumber(metadata.classes)} classes in ${formatCount(metadata.loaders, "loader")}`),
      html("div", { class: "chips" }, metadata.names.map((name) => html("span", { class: "chip" }, name)), more > 0 && quiet(`and ${formatNumber(more)} more`)),
      chips("chip", (object) => object.space === "permgen")),
    panel(step, "pool", titleOf("String pool", formatCount(step.interned, "string")), chips("pooled", (object) => object.pooled)),
    panel(step, "direct", titleOf("Direct memory", usageOf(direct)), barOf(direct, "direct")));
}

function codeOf(step, sources) {
  const frame = programFrame(step), source = sources.find(({ name }) => name === frame?.file) ?? sources[0];
  const row = (isMarked, mark, number, ...text) => html("div", { class: isMarked ? mark : undefined }, html("span", { class: "number" }, number), text);
  const pane = (title, remark, rows) => html("div", {}, titleOf(title, remark), html("div", { class: "listing code" }, rows));
  return [
    source && html("div", {}, titleOf(source.name, ""), listing(source, (text, line) => (line === frame?.line ? "current" : undefined))),
    step.code && pane("Bytecodes", "the program counter is marked", step.code.map(({ pc, text }) => row(pc === frame.pc, "current", String(pc), text))),
    step.constants && pane("Run-time constant pool", "resolved entries are marked",
      step.constants.map(({ index, kind, text, resolved }) => row(resolved, "changed", `#${index}`, quiet(`${kind} `), text))),
  ];
}

// Whatever has a key glides from where it was before `redraw`, and bars fill from their old width.
function glide(root, redraw) {
  const keyed = (attribute, measure) => new Map([...root.querySelectorAll(`[${attribute}]`)].map((each) => [each.getAttribute(attribute), [each, measure(each)]]));
  const measure = () => [keyed("data-key", (each) => each.getBoundingClientRect()), keyed("data-fill", (each) => each.style.width)];
  const [places, widths] = measure();
  redraw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [newPlaces, newWidths] = measure(), timing = { duration: MOVE_MILLISECONDS, easing: "ease-in-out" };
  for (const [key, [element, now]] of newPlaces) {
    const was = places.get(key)?.[1];
    if (was) element.animate({ transform: [`translate(${was.left - now.left}px, ${was.top - now.top}px)`, "none"] }, timing);
  }
  for (const [key, [element, width]] of newWidths) {
    if (widths.has(key)) element.animate({ width: [widths.get(key)[1], width] }, timing);
  }
}

function memoryMap(steps, sources) {
  const mostMetadata = Math.max(LEAST_SCALE, ...steps.map((step) => 2 * step.metadata.used));
  const caption = html("p", { class: "caption", role: "status" }), code = html("div", { class: "panes" }), memory = html("div", { class: "memory" });
  const slider = html("input", { type: "range", min: 0, max: steps.length - 1, value: 0, "aria-label": "Step", input: () => go(Number(slider.value)) });
  let at = 0, timer = 0;

  function go(index) {
    at = slider.value = Math.max(0, Math.min(steps.length - 1, index));
    const step = steps[at];
    fill(caption, quiet(`${at + 1} of ${steps.length} `), captionOf(step)).dataset.event = step.event;
    fill(code, codeOf(step, sources));
    for (const row of code.querySelectorAll(".current")) row.parentNode.scrollTop = row.offsetTop - row.parentNode.clientHeight / 2;
    glide(memory, () => fill(memory, html("div", {}, stacksOf(step)), html("div", {}, heapOf(step), otherRegionsOf(step, mostMetadata))));
    if (timer && at === steps.length - 1) togglePlay();
  }

  function togglePlay() {
    if (!timer && at === steps.length - 1) go(0);
    timer = timer ? clearInterval(timer) : setInterval(() => go(at + 1), PLAY_MILLISECONDS);
    fill(play, timer ? "Pause" : "Play");
  }

  const isEvent = (step) => step.event !== "line" && step.event !== "bytecode";
  const nextEvent = () => steps.findIndex((step, i) => i > at && (isEvent(step) || i === steps.length - 1));
  const button = (label, click) => html("button", { type: "button", click }, label);
  const play = button("Play", togglePlay);
  const keydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider) go(at + by);
  };
  const controls = html("div", { class: "controls" }, button("Back", () => go(at - 1)), button("Step", () => go(at + 1)),
    steps.some(isEvent) && button("Next collection or error", () => go(Math.max(at, nextEvent()))), play, slider);
  queueMicrotask(() => go(0)); // it can scroll only once it is in the page
  return html("div", { class: "map", tabindex: 0, keydown }, controls, caption, code, memory);
}
