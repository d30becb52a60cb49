// plot.js: one small chart for each region's use over time, all on the same time axis.
const PLOT = { height: 136, top: 14, bottom: 24, left: 58, right: 8 };

// The limit sets the scale, unless the use would then be a flat line on the floor.
function plotCeiling(limit, peak) {
  if (limit >= peak && limit > 0 && (peak === 0 || limit <= peak * 50)) return limit;
  return 2 ** Math.ceil(Math.log2(Math.max(peak, 2)));
}

function plotAxes({ x, y, ceiling, duration }) {
  const levels = [0, ceiling / 2, ceiling].map((level) => [
    svg("line", { class: "grid", x1: x(0), x2: x(duration), y1: y(level), y2: y(level) }),
    svg("text", { x: x(0) - 6, y: y(level) + 3.5, "text-anchor": "end" }, level ? formatSize(level) : "0"),
  ]);
  const times = ["start", "middle", "end"].map((anchor, step) => {
    const time = (duration * step) / 2;
    return svg("text", { x: x(time), y: PLOT.height - 4, "text-anchor": anchor }, time ? formatSeconds(time) : "0");
  });
  return [levels, times];
}

// Injection, error and release often fall on one pixel, so each has its own shape at its own height.
const MARK_SHAPES = {
  limit: { path: "m-8 0h16" },
  collection: { path: "v6" },
  injection: { path: "m-5 -4h10l-5 8z", drop: -5 },
  error: { path: "m-4 -4l8 8m0 -8l-8 8", drop: 12 },
  release: { path: "m-5 4h10l-5 -8z", drop: 30 },
};
const markShape = (kind, x, y) => svg("path", { class: `shape at-${kind}`, d: `M${x} ${y}${MARK_SHAPES[kind].path}` });

function plotMark({ x, y }, region, mark) {
  const at = x(mark.seconds), here = !mark.region || mark.region === region;
  return svg("g", {}, svg("title", {}, `${mark.kind} at ${formatSeconds(mark.seconds)}`),
    mark.kind === "collection" ? markShape(mark.kind, at, y(0)) : [
      svg("line", { class: `mark at-${mark.kind}`, x1: at, x2: at, y1: PLOT.top, y2: y(0), opacity: here ? 0.6 : 0.15 }),
      here && markShape(mark.kind, at, PLOT.top + MARK_SHAPES[mark.kind].drop),
    ]);
}

function drawPlot(figure, series, marks, duration) {
  const { samples, limit, region } = series;
  const width = figure.clientWidth;
  const peak = Math.max(...samples.map(([, used]) => used));
  const ceiling = plotCeiling(limit, peak);
  const x = (seconds) => PLOT.left + (seconds / duration) * (width - PLOT.left - PLOT.right);
  const y = (bytes) => PLOT.top + (1 - bytes / ceiling) * (PLOT.height - PLOT.top - PLOT.bottom);
  const scale = { x, y, ceiling, duration };
  const line = samples.map(([seconds, used]) => `${x(seconds).toFixed(1)},${y(used).toFixed(1)}`).join(" ");

  const summary = `peak ${formatSize(peak)}${limit > 0 ? ` of ${formatSize(limit)}` : ", no limit"}`;
  const readout = quiet(summary);
  const cursor = svg("circle", { class: "cursor", r: samples.length > 1 ? 0 : 3, cx: x(samples[0][0]), cy: y(samples[0][1]) });
  const pointermove = ({ offsetX }) => {
    const distance = ([seconds]) => Math.abs(x(seconds) - offsetX);
    const [seconds, used] = samples.reduce((best, sample) => (distance(sample) < distance(best) ? sample : best));
    build(cursor, { r: 3, cx: x(seconds), cy: y(used) }, []);
    fill(readout, `${formatSize(used)} at ${formatSeconds(seconds)}`);
  };
  const pointerleave = () => {
    cursor.setAttribute("r", 0);
    fill(readout, summary);
  };

  fill(figure,
    html("figcaption", {}, html("b", {}, region), readout),
    svg("svg", { height: PLOT.height, role: "img", "aria-label": `${region}: ${summary}`, pointermove, pointerleave },
      plotAxes(scale),
      svg("polygon", { class: "area", points: `${x(samples[0][0])},${y(0)} ${line} ${x(samples.at(-1)[0])},${y(0)}` }),
      svg("polyline", { class: "use", points: line }),
      limit > 0 && limit <= ceiling &&
        svg("line", { class: "mark at-limit", x1: x(0), x2: x(duration), y1: y(limit), y2: y(limit) }),
      marks.map((mark) => plotMark(scale, region, mark)),
      cursor));
}

// Charts are drawn to their size in pixels, so their labels stay readable on any screen.
const plotDrawers = new WeakMap();
const plotResizer = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.clientWidth) plotDrawers.get(target)();
});

function plotLegend(marks) {
  const kinds = ["limit", ...new Set(marks.map((mark) => mark.kind))];
  return html("div", { class: "legend" }, kinds.map((kind) => html("span", {}, svg("svg", {}, markShape(kind, 9, 5)), kind)));
}

function usageSection({ usage = [], marks = [] }) {
  plotResizer.disconnect();
  const measured = usage.filter((series) => series.samples.length);
  if (!measured.length) return null;
  const duration = Math.max(1e-6, ...measured.map((series) => series.samples.at(-1)[0]), ...marks.map((mark) => mark.seconds));
  const figures = measured.map((series) => {
    const figure = html("figure");
    figure.style.height = `${PLOT.height + 18}px`;
    plotDrawers.set(figure, () => drawPlot(figure, series, marks, duration));
    plotResizer.observe(figure);
    return figure;
  });
  return [heading("Memory over time"), html("div", { class: "plots" }, figures), plotLegend(marks)];
}

