// The SVM explorer: it fits the state's points and draws the solution.
"use strict";

// Where each slider ends, unless the address asks for more. C and γ slide by their logarithms.
const SLIDERS = {
  C: { ends: () => [0.01, 1000], to: Math.log10, from: (at) => 10 ** at },
  gamma: { ends: () => [0.01, 30], to: Math.log10, from: (at) => 10 ** at },
  epsilon: { ends: () => [0, Number((HEIGHT / 3 / -view.unit[1]).toPrecision(1))], to: Number, from: Number },
};
const KINDS = {
  classes: ["Support vector, on the margin", `Support vector, with ${symbols.α} = ${symbols.C}`],
  regression: ["Support vector, on the tube", `Support vector, at the limit ${symbols.C}`],
};

const features = (point) => (sample().regression ? [point[0], 0] : point.slice(0, 2));
const target = (point) => point.at(-1);
const isMistake = (score, point) => score * target(point) < 1e-9; // a score of 0 names no class

function read(slider) {
  return Number(SLIDERS[slider.name].from(slider.valueAsNumber).toPrecision(3));
}

function showSettings() {
  for (const [name, { ends, to }] of Object.entries(SLIDERS)) {
    const slider = form.elements[name];
    // A slider that is in use keeps its ends, or they would move under the hand.
    if (read(slider) !== state[name] || slider !== document.activeElement) {
      const [low, high] = [Math.min(ends()[0], state[name]), Math.max(ends()[1], state[name])];
      set(slider, { min: to(low), max: to(high) }).value = to(state[name]);
    }
    slider.setAttribute("aria-valuetext", number(state[name]));
    document.getElementById(`${name}-value`).textContent = number(state[name]);
  }
  const power = "⁰¹²³⁴⁵⁶⁷⁸⁹"[state.degree];
  form.querySelector("[value=poly]").textContent = `(${symbols.γ} ${symbols["x·z"]} + ${state.coef0})${power}`;
}

function drawStreet({ f }) {
  const above = contours((x, y) => f(pointAt(x, y)), WIDTH, HEIGHT);
  const margins = above(-1) + above(1);
  add(layers.model, "path", { class: "band", d: margins });
  add(layers.model, "path", { class: "margin", d: margins });
  drawBoundary(above(0));
}

function drawTube({ f }) {
  const steps = Array.from({ length: WIDTH / 4 + 1 }, (_, at) => pointAt(4 * at, 0)[0]);
  // The exponential kernel has corners at the points.
  const across = [...steps, ...state.points.map(([x]) => x)].sort((a, b) => a - b);
  const curve = across.map((x) => [x, f([x, 0])]);
  const [top, middle, bottom] = [1, 0, -1].map((side) => curve.map(([x, y]) => place([x, y + side * state.epsilon])));
  bottom.reverse();
  add(layers.model, "path", { class: "band", d: `M${top} ${bottom}z` });
  add(layers.model, "path", { class: "margin", d: `M${top}M${bottom}` });
  add(layers.model, "path", { class: "boundary", d: `M${middle}` });
}

// w, if the boundary is a straight line.
function weights({ beta, flat }) {
  if (state.kernel !== "linear" || sample().regression || flat) return undefined;
  return [0, 1].map((axis) => state.points.reduce((sum, point, index) => sum + beta[index] * point[axis], 0));
}

// Where a point's slack ends: on the tube, or on its own margin line. With a kernel, slack is no distance.
function foot({ w, slack, decision }, index) {
  const point = state.points[index];
  if (sample().regression) return [point[0], point[1] - Math.sign(point[1] - decision[index]) * slack[index]];
  return w?.map((each, axis) => point[axis] + (target(point) * slack[index] * each) / product(w, w));
}

function drawMarks(fit) {
  const largest = Math.max(...fit.beta.map(Math.abs));
  state.points.forEach((point, index) => {
    const [beta, slack, end] = [fit.beta[index], fit.slack[index], foot(fit, index)];
    if (slack && end) add(layers.model, "path", { class: "slack", d: `M${place(point)}L${place(end)}` });
    else if (slack) ring(point, "halo", Math.sqrt(12 ** 2 + 1200 * slack));
    if (beta) ring(point, "support", 20 + 11 * Math.sqrt(Math.abs(beta) / largest));
    if (fit.wrong[index]) ring(point, "mistake", 22);
  });
}

function describe({ beta, slack, wrong }, index) {
  const { regression } = sample();
  const size = Math.abs(beta[index]);
  return [
    regression ? `${symbols.α} − ${symbols.α}* = ${short(beta[index])}` : `${symbols.α} = ${short(size)}`,
    size ? KINDS[regression ? "regression" : "classes"][Number(size === state.C)] : "Not a support vector",
    ...(slack[index] ? [`Slack ${symbols.ξ} = ${short(slack[index])}`] : []),
    ...(wrong[index] ? ["Misclassified"] : []),
  ];
}

// The share that is misclassified or, in regression, the mean of |y − f(x)|.
function error(f, points) {
  const { regression } = sample();
  const loss = regression ? (score, point) => Math.abs(score - target(point)) : isMistake;
  const mean = points.reduce((sum, point) => sum + loss(f(features(point)), point), 0) / points.length;
  return regression ? short(rounded(mean, 6)) : `${(100 * mean).toFixed(1)}%`;
}

function figures({ beta, slack, f, w, flat }) {
  const { regression, test } = sample();
  const share = (values) => `${values.filter(Boolean).length} of ${values.length}`;
  const name = regression ? "Mean error" : "Error";
  return {
    "Support vectors": share(beta),
    [regression ? "Outside the tube" : "Points with slack"]: share(slack),
    [`${name} on these points`]: error(f, state.points),
    ...(test.length && { [`${name} on new points`]: error(f, test) }),
    ...(w && { [`Margin width, 2/‖${symbols.w}‖`]: short(2 / Math.hypot(...w)) }),
    ...(flat && !regression && { Boundary: `none, as ${symbols.w} = 0` }),
  };
}

// Returns the fit, or why there is none.
function solve() {
  const { regression } = sample();
  const y = state.points.map(target);
  if (regression && !y.length) return { excuse: "Click or tap the plot to add a point." };
  if (!regression && new Set(y).size < 2) return { excuse: "Click or tap the plot to add a point of each class." };
  const fit = fitSVM(state.points.map(features), y, { ...state, regression });
  if (!fit) {
    return { excuse: `The solver did not converge, so no fit is shown. Try a smaller ${symbols.C} or ${symbols.γ}.` };
  }
  const wrong = state.points.map((point, index) => !regression && isMistake(fit.decision[index], point));
  return { ...fit, wrong, w: weights(fit) };
}

function draw() {
  const { regression } = sample();
  const fit = solve();
  layers.model.replaceChildren();
  if (!fit.excuse) {
    (regression ? drawTube : drawStreet)(fit);
    drawMarks(fit);
  }
  drawPoints((index) => (fit.excuse ? [] : describe(fit, index)));
  showFigures(fit.excuse ? {} : figures(fit));
  document.getElementById("excuse").textContent = fit.excuse ?? "";
  showSettings();
  showOnly(regression ? "regression" : "classes", regression || fit.w ? "segments" : "halos", state.kernel !== "linear" && "kernels");
}

// The sliders have no steps of their own, so the keys are given some: 50 from end to end.
form.addEventListener("keydown", (event) => {
  const { target: slider, key } = event;
  const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key];
  if (!steps || slider.type !== "range" || event.altKey || event.metaKey) return;
  event.preventDefault();
  slider.valueAsNumber += (steps * (slider.max - slider.min)) / 50;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});
explore({ draw, read });
