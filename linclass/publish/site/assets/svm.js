// The SVM explorer looks up the solution for the chosen settings, and draws it.
"use strict";

const KINDS = {
  classes: ["Not a support vector", "Support vector, on the margin", `Support vector, with ${symbols.α} = ${symbols.C}`],
  regression: ["Not a support vector", "Support vector, on the tube", `Support vector, at the limit ${symbols.C}`],
};

// Enables the sliders that matter to this model, and returns their values and its solution.
function lookUp(model) {
  const values = {};
  let place = 0;
  for (const [name, steps] of Object.entries(data.steps)) {
    const slider = form.elements[name];
    const shown = document.getElementById(`${name}-value`);
    slider.disabled = !model.axes.includes(name);
    shown.textContent = "";
    if (slider.disabled) continue;
    values[name] = steps[slider.valueAsNumber];
    place = place * steps.length + slider.valueAsNumber;
    slider.setAttribute("aria-valuetext", number(values[name]));
    shown.textContent = number(values[name]);
  }
  return [values, model.solutions[place]];
}

function drawBoundary({ curves: [low, middle, high] }) {
  shadeSides(middle);
  add(layers.model, "path", { class: "band", d: low + high });
  add(layers.model, "path", { class: "margin", d: low + high });
  add(layers.model, "path", { class: "boundary", d: middle });
}

function drawTube({ curves: [curve] }, halfWidth) {
  const top = curve.map(([x, y]) => [x, y - halfWidth]).join(" ");
  const bottom = curve.map(([x, y]) => [x, y + halfWidth]).reverse().join(" ");
  add(layers.model, "path", { class: "band", d: `M${top} ${bottom}z` });
  add(layers.model, "path", { class: "margin", d: `M${top}M${bottom}` });
  add(layers.model, "path", { class: "boundary", d: `M${curve.join(" ")}` });
}

// Slack is a distance in the plot for a line or a tube. With a kernel it is not, so it is a halo.
function drawMarks(set, { alpha, slack, feet }) {
  const largest = Math.max(...alpha.map(Math.abs));
  set.points.forEach((point, index) => {
    if (slack[index] && feet) {
      add(layers.model, "path", { class: "slack", d: `M${point.at}L${feet[index]}` });
    } else if (slack[index]) {
      ring(point, "halo", Math.sqrt(12 ** 2 + 1200 * slack[index]));
    }
    if (alpha[index]) ring(point, "support", 20 + 9 * Math.sqrt(Math.abs(alpha[index]) / largest));
  });
}

function describe(set, { alpha, kinds, slack }, index) {
  const lines = [
    `${set.regression ? `${symbols.α} − ${symbols.α}*` : symbols.α} = ${number(alpha[index])}`,
    KINDS[set.regression ? "regression" : "classes"][kinds[index]],
  ];
  return slack[index] ? [...lines, `Slack ${symbols.ξ} = ${number(slack[index])}`] : lines;
}

function figures(set, solution) {
  const share = (count) => `${count} of ${set.points.length}`;
  const support = share(solution.alpha.filter(Boolean).length);
  const slack = share(solution.slack.filter(Boolean).length);
  if (set.regression) {
    return {
      "Support vectors": support,
      "Outside the tube": slack,
      "Mean error on new points": number(solution.test),
    };
  }
  return {
    "Support vectors": support,
    "Points with slack": slack,
    Misclassified: share(solution.wrong),
    "Error on new points": `${Math.round(100 * solution.test)}%`,
    ...(solution.width && { [`Margin width, 2/‖${symbols.w}‖`]: number(solution.width) }),
    ...(!solution.crosses && { Boundary: "none in the plot" }),
  };
}

function update() {
  const set = data.sets[form.elements.set.value];
  const [values, solution] = lookUp(set.models[form.elements.kernel.value]);
  layers.model.replaceChildren();
  if (set.regression) drawTube(solution, values.epsilon * set.unit);
  else drawBoundary(solution);
  drawMarks(set, solution);
  describePoints(set, (index) => describe(set, solution, index));
  showFigures(figures(set, solution));
  const keys = ["all", set.regression ? "regression" : "classes", solution.feet ? "segments" : "halos"];
  for (const key of document.querySelectorAll("[data-for]")) key.hidden = !keys.includes(key.dataset.for);
}

form.addEventListener("input", (event) => {
  if (event.target.name === "set") drawSet(data.sets[event.target.value]);
  update();
});
drawSet(data.sets[form.elements.set.value]);
update();
