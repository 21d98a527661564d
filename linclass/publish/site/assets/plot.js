// Drawing that both explorers share: the axes, the points, their tips and the figures.
"use strict";

const form = document.getElementById("controls");
const plot = document.getElementById("plot");
const tip = document.getElementById("tip");
const SIZE = [1600, 1200];
const [WIDTH, HEIGHT] = SIZE;
const WHOLE_PLOT = `M0 0H${WIDTH}V${HEIGHT}H0z`;
const layers = {};
// The point in the middle of the plot, and the length of 1 along each axis in SVG's units.
const view = {};

const place = (point) => SIZE.map((side, axis) => (point[axis] - view.center[axis]) * view.unit[axis] + side / 2);
const pointAt = (x, y) => [
  (x - WIDTH / 2) / view.unit[0] + view.center[0],
  (y - HEIGHT / 2) / view.unit[1] + view.center[1],
];
const inView = (point) => place(point).every((at, axis) => at >= 0 && at <= SIZE[axis]);

const number = (value) => String(value).replace("-", "−");
const short = (value) => number(Number(value.toPrecision(3)));
const pair = (values) => `(${values.map(number).join(", ")})`;

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function add(parent, tag, attributes = {}, text = "") {
  const node = set(document.createElementNS(plot.namespaceURI, tag), attributes);
  node.textContent = text;
  return parent.appendChild(node);
}

function showFigures(figures) {
  const rows = Object.entries(figures).map(([name, value]) => {
    const row = document.createElement("div");
    row.appendChild(document.createElement("dt")).textContent = name;
    row.appendChild(document.createElement("dd")).textContent = value;
    return row;
  });
  document.getElementById("figures").replaceChildren(...rows);
}

// Shows what is marked for one of these cases, and hides what is marked only for others.
function showOnly(...cases) {
  for (const node of document.querySelectorAll("[data-for]")) node.hidden = !["all", ...cases].includes(node.dataset.for);
}

// Fills where f is above and below zero, given the outline of the first, and draws the line between.
function drawBoundary(positive) {
  add(layers.model, "path", { class: "side positive", d: positive });
  add(layers.model, "path", { class: "side negative", d: WHOLE_PLOT + positive });
  add(layers.model, "path", { class: "boundary", d: positive });
}

// A mark round a point, which grows with the points in a small plot.
function ring(point, style, r) {
  const spot = add(layers.model, "g", { transform: `translate(${place(point)})` });
  add(spot, "circle", { class: `${style} mark`, r });
}

// Fits the view to some points. Classes have one scale on both axes, so that distances are true.
function fitView(points) {
  const spans = [0, 1].map((axis) => {
    const values = points.length ? points.map((point) => point[axis]) : [-2.5, 2.5];
    return [Math.min(...values), Math.max(...values)];
  });
  const least = points.length < 5 ? 2 : 0.01; // a few points leave room for more
  const units = spans.map(([low, high], axis) => (0.85 * SIZE[axis]) / (high > low ? Math.max(high - low, least) : 2));
  const [across, up] = sample().regression ? units : units.map(() => Math.min(...units));
  Object.assign(view, { center: spans.map(([low, high]) => (low + high) / 2), unit: [across, -up] });
  drawAxes();
}

function ticks(axis) {
  const unit = Math.abs(view.unit[axis]);
  const power = 10 ** Math.floor(Math.log10(190 / unit));
  const step = power * [1, 2, 5, 10].find((times) => times * power * unit >= 190);
  const middle = Math.round(view.center[axis] / step);
  return Array.from({ length: 11 }, (_, at) => rounded((middle + at - 5) * step))
    .map((value) => [place([value, value])[axis], value])
    .filter(([at]) => at > 20 && at < SIZE[axis] - 20);
}

function drawAxes() {
  layers.axes.replaceChildren();
  for (const [x, value] of ticks(0)) {
    add(layers.axes, "path", { class: value ? "grid" : "axis", d: `M${x} 0V${HEIGHT}` });
    add(layers.axes, "text", { class: "below", x, y: HEIGHT + 44 }, number(value));
  }
  for (const [y, value] of ticks(1)) {
    add(layers.axes, "path", { class: value ? "grid" : "axis", d: `M0 ${y}H${WIDTH}` });
    add(layers.axes, "text", { class: "beside", x: -12, y }, number(value));
  }
  add(layers.axes, "path", { class: "frame", d: WHOLE_PLOT });
  const [across, up] = sample().regression ? [symbols.x, symbols.y] : [`${symbols.x}₁`, `${symbols.x}₂`];
  add(layers.axes, "text", { class: "name", x: WIDTH - 44, y: HEIGHT - 44 }, across);
  add(layers.axes, "text", { class: "name", x: 48, y: 40 }, up);
}

// `describe(index)` gives what the model says of a point, as lines of text.
// The nodes are reused, so that a point keeps the focus and the finger that are on it.
function drawPoints(describe) {
  const nodes = layers.points.children;
  while (nodes.length > state.points.length) layers.points.lastChild.remove();
  while (nodes.length < state.points.length) {
    const node = add(layers.points, "g", { class: "point", role: "img" });
    add(node, "circle", { class: "reach mark", r: 36 });
    add(node, "use");
  }
  state.points.forEach((point, index) => {
    const [node, label] = [nodes[index], point[2]];
    const shape = label < 0 ? "negative" : "positive";
    set(node.lastChild, { href: `#${shape}`, class: `${label ? shape : "target"} mark` });
    const [x, y] = label ? [pair(point.slice(0, 2)), label > 0 ? "+1" : "−1"] : point.map(number);
    const lines = [...describe(index), `${symbols.x} = ${x}, ${symbols.y} = ${y}`];
    set(node, { transform: `translate(${place(point)})`, "aria-label": lines.join(". "), "data-tip": lines.join("\n") });
  });
}

function showTip(node) {
  tip.hidden = !node;
  if (!node) return;
  tip.textContent = node.dataset.tip;
  const box = node.getBoundingClientRect();
  const frame = plot.getBoundingClientRect();
  const left = box.left + box.width / 2 - frame.left - tip.offsetWidth / 2;
  const above = box.top - frame.top - tip.offsetHeight - 6;
  tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${above < 0 ? box.bottom - frame.top + 6 : above}px`;
}

{
  plot.setAttribute("viewBox", `-130 -30 ${WIDTH + 160} ${HEIGHT + 120}`);
  const shapes = add(plot, "defs");
  add(shapes, "circle", { id: "positive", r: 12 });
  add(shapes, "path", { id: "negative", d: "M0-17L15 9H-15z" });
  add(add(shapes, "clipPath", { id: "inside" }), "path", { d: WHOLE_PLOT });
  layers.axes = add(plot, "g", { "aria-hidden": true });
  layers.model = add(plot, "g", { "aria-hidden": true, "clip-path": "url(#inside)" });
  layers.points = add(plot, "g");
}
