// Drawing that both explorers share. Every position and value arrives already computed.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { symbols } = data; // the course's notation, by the default's letter
const form = document.getElementById("controls");
const plot = document.getElementById("plot");
const tip = document.getElementById("tip");
const [WIDTH, HEIGHT] = data.size;
const WHOLE_PLOT = `M0 0H${WIDTH}V${HEIGHT}H0z`;
const layers = {};

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS(plot.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function number(value) {
  return String(value).replace("-", "−");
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

// Fills where f is above and below zero, given the outline of the first.
function shadeSides(positive) {
  add(layers.model, "path", { class: "side positive", d: positive });
  add(layers.model, "path", { class: "side negative", d: WHOLE_PLOT + positive });
}

// A mark round a point, which grows with the points on a narrow screen.
function ring(point, style, r) {
  const place = add(layers.model, "g", { transform: `translate(${point.at})` });
  add(place, "circle", { class: `${style} mark`, r });
}

function drawSet(set) {
  layers.axes.replaceChildren();
  for (const [x, value] of set.ticks.x) {
    add(layers.axes, "path", { class: value ? "grid" : "axis", d: `M${x} 0V${HEIGHT}` });
    add(layers.axes, "text", { class: "below", x, y: HEIGHT + 44 }, number(value));
  }
  for (const [y, value] of set.ticks.y) {
    add(layers.axes, "path", { class: value ? "grid" : "axis", d: `M0 ${y}H${WIDTH}` });
    add(layers.axes, "text", { class: "beside", x: -16, y }, number(value));
  }
  add(layers.axes, "path", { class: "frame", d: WHOLE_PLOT });
  const [across, up] = set.regression ? [symbols.x, symbols.y] : [`${symbols.x}₁`, `${symbols.x}₂`];
  add(layers.axes, "text", { class: "name", x: WIDTH - 44, y: HEIGHT - 44 }, across);
  add(layers.axes, "text", { class: "name", x: 48, y: 40 }, up);

  layers.points.replaceChildren();
  set.points.forEach((point, index) => {
    const node = add(layers.points, "g", {
      class: "point",
      transform: `translate(${point.at})`,
      role: "img",
      tabindex: index ? -1 : 0,
    });
    const side = point.y > 0 ? "positive" : "negative";
    const [shape, style] = set.regression ? ["positive", "target"] : [side, side];
    add(node, "circle", { class: "reach mark", r: 26 });
    add(node, "use", { href: `#${shape}`, class: `${style} mark` });
  });
}

// `describe(index)` gives what the model says of a point, as lines of text.
function describePoints(set, describe) {
  [...layers.points.children].forEach((node, index) => {
    const { x, y } = set.points[index];
    const label = set.regression || y < 0 ? number(y) : "+1";
    const place = x.length > 1 ? `(${x.map(number).join(", ")})` : number(x[0]);
    node.dataset.tip = [...describe(index), `${symbols.x} = ${place}, ${symbols.y} = ${label}`].join("\n");
    node.setAttribute("aria-label", node.dataset.tip.replaceAll("\n", ". "));
  });
  showTip(shown);
}

let shown;
function showTip(node) {
  shown?.classList.remove("shown");
  shown = node?.isConnected ? node : undefined;
  tip.hidden = !shown;
  if (!shown) return;
  shown.classList.add("shown");
  tip.textContent = shown.dataset.tip;
  const box = shown.getBoundingClientRect();
  const frame = plot.getBoundingClientRect();
  const left = box.left + box.width / 2 - frame.left - tip.offsetWidth / 2;
  const above = box.top - frame.top - tip.offsetHeight - 6;
  tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${above < 0 ? box.bottom - frame.top + 6 : above}px`;
}

// The nearest point within a fingertip, so that neighbours can be told apart.
function pointNear({ clientX, clientY }) {
  let [nearest, least] = [undefined, 28];
  for (const node of layers.points.children) {
    const { e: x, f: y } = node.getScreenCTM();
    const distance = Math.hypot(x - clientX, y - clientY);
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}

// The points are one stop for the Tab key, and the arrow keys visit them from left to right.
function moveFocus(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const across = (node) => node.getScreenCTM().e;
  const nodes = [...layers.points.children].sort((a, b) => across(a) - across(b));
  const next = nodes.at((nodes.indexOf(event.target) + step) % nodes.length);
  for (const node of nodes) node.tabIndex = node === next ? 0 : -1;
  next.focus();
}

{
  plot.setAttribute("viewBox", `-110 -30 ${WIDTH + 140} ${HEIGHT + 120}`);
  const shapes = add(plot, "defs");
  add(shapes, "circle", { id: "positive", r: 12 });
  add(shapes, "path", { id: "negative", d: "M0-17L15 9H-15z" });
  add(add(shapes, "clipPath", { id: "inside" }), "path", { d: WHOLE_PLOT });
  layers.axes = add(plot, "g", { "aria-hidden": true });
  layers.model = add(plot, "g", { "aria-hidden": true, "clip-path": "url(#inside)" });
  layers.points = add(plot, "g");

  for (const kind of ["pointermove", "pointerdown"]) {
    plot.addEventListener(kind, (event) => showTip(pointNear(event)));
  }
  plot.addEventListener("pointerleave", (event) => event.pointerType === "touch" || showTip());
  // These listen on the figure, because a focus listener makes an SVG element a stop for Tab.
  const figure = plot.parentElement;
  figure.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && showTip(target));
  figure.addEventListener("focusout", () => showTip());
  figure.addEventListener("keydown", moveFocus);
  addEventListener("keydown", (event) => event.key === "Escape" && showTip());
  addEventListener("resize", () => showTip(shown));
  form.addEventListener("submit", (event) => event.preventDefault());
}
