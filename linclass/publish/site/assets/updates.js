// The perceptron's run. The tests hold it to linclass.learn.
"use strict";

const ENDLESS_UPDATES = 100; // how many are shown of a run that never stops

// Says whether some line through the origin has all of these vectors strictly on one side.
function onOneSide(vectors) {
  const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
  const first = vectors.reduce((a, b) => (cross(a, b) < 0 ? b : a), vectors[0]); // the most clockwise
  return vectors.every((b) => (cross(first, b) || first[0] * b[0] + first[1] * b[1]) > 0);
}

function isSeparable(points, bias) {
  if (!bias) return onOneSide(points.map(([x1, x2, y]) => [y * x1, y * x2]));
  const [positive, negative] = [1, -1].map((label) => points.filter((point) => point[2] === label));
  return onOneSide(positive.flatMap((p) => negative.map((q) => [p[0] - q[0], p[1] - q[1]])));
}

// Visits the points in turn from w = 0. Returns the states: each has w, b, the points that it gets
// `wrong`, and the one to correct `next`. Sums are in whole numbers, so that a score of 0 is exactly 0.
function runPerceptron(points, bias, mostUpdates) {
  const scale = 10 ** limits.decimals;
  const whole = points.map(([x1, x2, y]) => [Math.round(x1 * scale), Math.round(x2 * scale), y]);
  const separable = isSeparable(whole, bias);
  const states = [];
  let [w1, w2, b, last] = [0, 0, 0, -1];
  for (;;) {
    const wrong = [];
    whole.forEach(([x1, x2, y], index) => y * (w1 * x1 + w2 * x2 + b * scale ** 2) <= 0 && wrong.push(index));
    const next = wrong.find((index) => index > last) ?? wrong[0];
    states.push({ w: [w1 / scale, w2 / scale], b, wrong, next });
    if (!wrong.length || states.length > (separable ? mostUpdates : ENDLESS_UPDATES)) return { states, separable };
    const [x1, x2, y] = whole[next];
    [w1, w2, b, last] = [w1 + y * x1, w2 + y * x2, bias ? b + y : 0, next];
  }
}
