// Steps through a recorded run of the perceptron.
"use strict";

const slider = form.elements.step;
const [back, play, next, story, chart] = ["back", "play", "next", "story", "chart"].map((id) =>
  document.getElementById(id),
);
let set, run, timer;

const pair = (values) => `(${values.map(number).join(", ")})`;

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

function tell(state, step) {
  const after = run.states[step + 1];
  if (after) {
    const { x, y } = set.points[state.next];
    const bias = run.bias ? `, and ${symbols.b} becomes ${number(after.b)}` : "";
    const change = y > 0 ? "add it to" : "subtract it from";
    return `The point ${pair(x)} has ${symbols.y} = ${y > 0 ? "+1" : "−1"} and is not on its own side. We ${change} ${symbols.w}, which becomes ${pair(after.w)}${bias}.`;
  }
  if (run.converged) return "Every point is on its own side, so the perceptron stops.";
  const line = run.bias ? "line" : "line through the origin";
  return run.separable
    ? `The recording ends here. A ${line} does separate these points, so the perceptron would stop in the end.`
    : `The recording ends here. No ${line} separates these points, so the perceptron would never stop.`;
}

function drawChart(step) {
  const width = 600 / run.states.length;
  chart.replaceChildren();
  run.states.forEach(({ wrong }, at) => {
    const height = Math.max(2, (130 * wrong.length) / set.points.length);
    const style = at === step ? "bar now" : "bar";
    add(chart, "rect", { class: style, x: (at + 0.1) * width, y: 140 - height, width: 0.8 * width, height });
  });
}

function draw() {
  const step = slider.valueAsNumber;
  const state = run.states[step];
  const after = run.states[step + 1];
  layers.model.replaceChildren();
  if (state.side !== null) {
    shadeSides(state.side);
    add(layers.model, "path", { class: "boundary", d: state.side });
  }
  for (const index of state.wrong) ring(set.points[index], "mistake", 22);
  arrow(run.origin, state.tip, "weights");
  if (after) {
    ring(set.points[state.next], "spotlight", 34);
    arrow(state.tip, after.tip, `update ${set.points[state.next].y > 0 ? "plus" : "minus"}`);
  }
  describePoints(set, (index) => [state.wrong.includes(index) ? "A mistake" : "On its own side"]);
  showFigures({
    [symbols.w]: pair(state.w),
    ...(run.bias && { [symbols.b]: number(state.b) }),
    Mistakes: `${state.wrong.length} of ${set.points.length}`,
  });
  drawChart(step);
  const note = state.w.some(Boolean) ? "" : `With ${symbols.w} = 0 there is no boundary. `;
  story.textContent = note + tell(state, step);
  document.getElementById("step-value").textContent = `${step} of ${slider.max}`;
  back.setAttribute("aria-disabled", step === 0);
  next.setAttribute("aria-disabled", !after);
  if (!after) setPlaying(false);
}

function move(by) {
  slider.stepUp(by);
  draw();
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(move, 900, 1) : undefined;
  play.textContent = playing ? "Pause" : "Play";
  story.setAttribute("aria-live", playing ? "off" : "polite");
}

function start() {
  set = data.sets[form.elements.set.value];
  run = set.runs[form.elements.bias.value];
  slider.max = run.states.length - 1;
  slider.value = 0;
  const scale = document.getElementById("scale");
  scale.hidden = run.shrink === 1;
  scale.textContent = `Arrows are drawn at 1/${run.shrink} of their length`;
  drawSet(set);
  draw();
}

form.addEventListener("input", (event) => {
  setPlaying(false);
  if (event.target === slider) draw();
  else start();
});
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
start();
