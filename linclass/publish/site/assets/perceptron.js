// The perceptron explorer: it runs the rule on the state's points, and steps through the updates.
"use strict";

const slider = form.elements.step;
const [back, play, next, story, chart] = ["back", "play", "next", "story", "chart"].map((id) =>
  document.getElementById(id),
);
// A step past the end means the end, wherever an edit puts it.
const END = data.settings.step.range[1];
let timer;

const biased = () => state.bias === "yes";
const stepFor = (value) => (value >= Number(slider.max) && value > 0 ? END : Math.max(value, 0));

function arrow([x, y], [toX, toY], style) {
  const length = Math.hypot(toX - x, toY - y);
  if (!length) return;
  const head = Math.min(26, length / 2);
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  add(layers.model, "path", {
    class: style,
    d: `M0 0H${length}m${-head} ${-head / 2}l${head} ${head / 2}l${-head} ${head / 2}`,
    transform: `translate(${x} ${y}) rotate(${turn})`,
  });
}

// The whole number by which every w must be divided to fit in the plot.
function shrinkage(states) {
  const origin = place([0, 0]);
  const overflow = (at, axis) => (at - origin[axis]) / ((at > origin[axis] ? SIZE[axis] : 0) - origin[axis]);
  return Math.ceil(Math.max(1, ...states.flatMap(({ w }) => place(w).map(overflow))));
}

function tell(now, after, separable) {
  if (!state.points.length) return "Click or tap the plot to add a point.";
  const note = now.w.some(Boolean) ? "" : `With ${symbols.w} = 0 there is no boundary. `;
  if (after) {
    const [x1, x2, y] = state.points[now.next];
    const bias = biased() ? `, and ${symbols.b} becomes ${number(after.b)}` : "";
    const change = y > 0 ? "add it to" : "subtract it from";
    return `${note}The point ${pair([x1, x2])} has ${symbols.y} = ${y > 0 ? "+1" : "−1"} and is not on its own side. We ${change} ${symbols.w}, which becomes ${pair(after.w)}${bias}.`;
  }
  if (!now.wrong.length) return `${note}Every point is on its own side, so the perceptron stops.`;
  const line = biased() ? "line" : "line through the origin";
  return separable
    ? `${note}We show no more updates. A ${line} does separate these points, so the perceptron would stop in the end.`
    : `${note}We show no more updates. No ${line} separates these points, so the perceptron would never stop.`;
}

function drawChart(states, step) {
  const width = 600 / states.length;
  const bars = states.map(({ wrong }, at) => {
    const height = Math.max(2, (130 * wrong.length) / (state.points.length || 1));
    return `M${(at + 0.1) * width} 140v${-height}h${0.8 * width}V140z`;
  });
  chart.replaceChildren();
  add(chart, "path", { class: "bar", d: bars.join("") });
  add(chart, "path", { class: "bar now", d: bars[step] });
}

function drawModel(now, after, shrink) {
  const tipOf = ({ w }) => place(w.map((each) => each / shrink));
  layers.model.replaceChildren();
  if (now.w.some(Boolean)) {
    const score = ([x1, x2]) => now.w[0] * x1 + now.w[1] * x2 + now.b;
    drawBoundary(contours((x, y) => score(pointAt(x, y)), WIDTH, HEIGHT)(0));
  }
  for (const index of now.wrong) ring(state.points[index], "mistake", 22);
  arrow(place([0, 0]), tipOf(now), "weights");
  if (after) {
    ring(state.points[now.next], "spotlight", 34);
    arrow(tipOf(now), tipOf(after), `update ${state.points[now.next][2] > 0 ? "plus" : "minus"}`);
  }
  const scale = document.getElementById("scale");
  scale.hidden = shrink === 1;
  scale.textContent = `Arrows are drawn at 1/${shrink} of their length`;
}

function draw() {
  const { states, separable } = runPerceptron(state.points, biased(), END);
  const step = Math.min(state.step, states.length - 1);
  const [now, after] = states.slice(step);
  drawModel(now, after, shrinkage(states));
  drawPoints((index) => [now.wrong.includes(index) ? "A mistake" : "On its own side"]);
  showFigures({
    [symbols.w]: pair(now.w),
    ...(biased() && { [symbols.b]: number(now.b) }),
    Mistakes: `${now.wrong.length} of ${state.points.length}`,
  });
  drawChart(states, step);
  story.textContent = tell(now, after, separable);
  Object.assign(slider, { max: states.length - 1, value: step });
  document.getElementById("step-value").textContent = `${step} of ${slider.max}`;
  back.setAttribute("aria-disabled", step === 0);
  next.setAttribute("aria-disabled", !after);
  if (!after) setPlaying(false);
}

function move(by) {
  state.step = stepFor(slider.valueAsNumber + by);
  draw();
}

function playOn() {
  move(1);
  saveAddress("replaceState");
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(playOn, 900) : undefined;
  play.textContent = playing ? "Pause" : "Play";
  story.setAttribute("aria-live", playing ? "off" : "polite");
}

form.addEventListener("input", ({ target }) => {
  setPlaying(false);
  if (target.name === "data") state.step = 0;
});
addEventListener("hashchange", () => setPlaying(false));
for (const [button, by] of [[back, -1], [next, 1]]) {
  button.addEventListener("click", () => {
    setPlaying(false);
    move(by);
  });
}
play.addEventListener("click", () => {
  if (timer) return setPlaying(false);
  setPlaying(true);
  move(slider.value === slider.max ? -slider.max : 1);
});
explore({
  draw,
  read: () => stepFor(slider.valueAsNumber),
  // The origin stays well inside, so that there is room for w.
  landmarks: (points) => [...points, ...points.map(([x1, x2]) => [-0.4 * x1, -0.4 * x2])],
});
