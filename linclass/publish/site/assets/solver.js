// The SVM and support vector regression, for a few hundred points. The tests hold it to linclass.learn.
"use strict";

const TOLERANCE = 1e-6; // in f, to which an answer must meet the KKT conditions
const MOST_PIVOTS = 5000;

// It is fast only while it is given nothing but Float64Arrays.
function dot(a, b, length = a.length) {
  let total = 0;
  for (let i = 0; i < length; i++) total += a[i] * b[i];
  return total;
}

// A point is a pair. In regression its second number is 0.
const product = (a, b) => a[0] * b[0] + a[1] * b[1];
const squaredDistance = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;
const KERNELS = {
  linear: () => product,
  poly: ({ gamma, coef0, degree }) => (a, b) => (gamma * product(a, b) + coef0) ** degree,
  rbf: ({ gamma }) => (a, b) => Math.exp(-gamma * squaredDistance(a, b)),
  exponential: ({ gamma }) => (a, b) => Math.exp(-gamma * Math.sqrt(squaredDistance(a, b))),
};

// The triangle L of a matrix LLᵀ that gains and loses one row and column at a time.
class Cholesky {
  rows = [];

  // Solves Lx = values.
  forward(values) {
    const x = new Float64Array(values);
    this.rows.forEach((row, i) => (x[i] = (x[i] - dot(x, row, i)) / row[i]));
    return x;
  }

  // Solves Lᵀx = values.
  backward(values) {
    const x = values.slice();
    for (let i = x.length - 1; i >= 0; i--) {
      const row = this.rows[i];
      x[i] /= row[i];
      for (let j = 0; j < i; j++) x[j] -= x[i] * row[j];
    }
    return x;
  }

  append(column, diagonal) {
    const row = this.forward(column);
    const last = Math.sqrt(Math.max(diagonal - dot(row, row), Number.EPSILON * diagonal));
    this.rows.push(new Float64Array([...row, last]));
  }

  // The later rows then reach past the diagonal, and rotations restore the triangle.
  remove(at) {
    const { rows } = this;
    rows.splice(at, 1);
    for (let i = at; i < rows.length; i++) {
      const length = Math.hypot(rows[i][i], rows[i][i + 1]);
      const [cos, sin] = [rows[i][i] / length, rows[i][i + 1] / length];
      for (const row of rows.slice(i)) {
        const first = row[i];
        row[i] = cos * first + sin * row[i + 1];
        row[i + 1] = cos * row[i + 1] - sin * first;
      }
    }
  }
}

// Minimizes ½βᵀKβ − yᵀβ + εΣ|β| with Σβ = 0 and |β| ≤ C. For two classes ε is 0, and β = αy.
// It is an active-set method: the `free` points stay on their margin while one more β moves.
// Unlike SMO, it needs few steps even where C is large and the classes overlap.
class Dual {
  free = [];
  factor = new Cholesky(); // of K + 1 on the free points, which Σβ = 0 makes as good as K

  constructor(K, y, { C, epsilon, regression }) {
    Object.assign(this, { K, y, C, regression, epsilon: regression ? epsilon : 0 });
    this.beta = new Float64Array(y.length);
    this.sign = new Float64Array(y.length); // of a β that is free or moving, even while it is 0
    this.residual = Float64Array.from(y); // y − Kβ
  }

  // The b that puts a point on its margin.
  biasFor(i, sign = this.sign[i]) {
    return this.residual[i] - this.epsilon * sign;
  }

  // Among the β that can go up (way = 1) or down (−1), the one that most wants to, and the b that would stop it.
  keenest(way, skipped = new Set()) {
    let best = { way, b: -way * Infinity };
    this.beta.forEach((beta, i) => {
      const sign = Math.sign(beta) || way;
      const blocked = way * beta >= this.C || (!this.regression && sign !== this.y[i]);
      const b = this.biasFor(i, sign);
      if (!blocked && way * b > way * best.b && !skipped.has(i)) best = { i, way, sign, b };
    });
    return best;
  }

  // Where a β that is going this way must stop.
  limit(i, way) {
    return way * this.sign[i] > 0 ? this.sign[i] * this.C : 0;
  }

  shift(i, by) {
    const [row, { residual }] = [this.K[i], this];
    this.beta[i] += by;
    for (let j = 0; j < row.length; j++) residual[j] -= by * row[j];
  }

  column(k) {
    return this.free.map((i) => this.K[k][i] + 1);
  }

  // How fast each free β, and then β[k], must change, and the objective's curvature along that line.
  direction(k, way) {
    const p = this.factor.forward(this.column(k));
    const q = this.factor.forward(this.free.map(() => 1));
    const bias = (1 - dot(p, q)) / dot(q, q);
    const rates = this.factor.backward(p.map((each, at) => -way * (each + bias * q[at])));
    const curvature = Math.max(this.K[k][k] + 1 - dot(p, p), 0) + bias ** 2 * dot(q, q);
    return { rates: [...rates, way], curvature };
  }

  // Moves β[k] until it reaches its limit, or its point reaches the margin and becomes free.
  // A free β that reaches its own limit on the way stays there.
  pivot({ i: k, way, sign }) {
    this.sign[k] = sign;
    while (this.free.length) {
      const moving = [...this.free, k];
      const { rates, curvature } = this.direction(k, way);
      const slope = way * (this.biasFor(k) - this.biasFor(this.free[0]));
      const room = moving.map((i, at) => Math.abs(this.limit(i, rates[at]) - this.beta[i]));
      const steps = rates.map((rate, at) => (rate ? room[at] / Math.abs(rate) : Infinity));
      const step = Math.min(slope > 0 ? slope / curvature : 0, ...steps);
      moving.forEach((i, at) => this.shift(i, step * rates[at]));
      const stopped = steps.lastIndexOf(step);
      if (stopped < 0) break;
      this.beta[moving[stopped]] = this.limit(moving[stopped], rates[stopped]);
      if (moving[stopped] === k) return;
      this.free.splice(stopped, 1);
      this.factor.remove(stopped);
    }
    this.factor.append(this.column(k), this.K[k][k] + 1);
    this.free.push(k);
  }

  solve() {
    for (let pivots = 0; pivots < MOST_PIVOTS; pivots++) {
      const b = this.free.length ? this.biasFor(this.free[0]) : 0;
      const [up, down] = [1, -1].map((way) => this.keenest(way, new Set(this.free)));
      if (!(Math.max(up.b - b, b - down.b) > TOLERANCE / 100)) break;
      this.pivot(up.b - b > b - down.b ? up : down);
    }
    return this.checked();
  }

  // Returns β and b only if they meet the KKT conditions, worked out afresh.
  // Where a range of b is optimal, it is the middle one.
  checked() {
    const rounding = 1e-12 * Math.max(...this.beta.map(Math.abs));
    const beta = this.beta.map((each) => {
      if (Math.abs(each) > this.C - rounding) return Math.sign(each) * this.C;
      return Math.abs(each) > rounding ? each : 0;
    });
    this.beta = beta;
    this.residual = this.y.map((y, i) => y - dot(this.K[i], beta));
    const [low, high] = [this.keenest(1).b, this.keenest(-1).b];
    const balance = Math.abs(beta.reduce((sum, each) => sum + each));
    const optimal = low - high < TOLERANCE && balance <= 1e3 * rounding && this.residual.every(Number.isFinite);
    return optimal ? { beta, b: (low + high) / 2 } : undefined;
  }
}

// Returns β, the function f and each point's slack, or nothing if the optimum was not reached.
// `settings` has kernel, gamma, degree, coef0, C, epsilon and regression.
function fitSVM(X, y, settings) {
  const kernel = KERNELS[settings.kernel](settings);
  const K = X.map((a) => new Float64Array(X.map((b) => kernel(a, b))));
  const solution = new Dual(K, y, settings).solve();
  if (!solution) return undefined;
  const { beta, b } = solution;
  const support = [...beta.keys()].filter((i) => beta[i]);
  const scores = K.map((row) => dot(row, beta) + b);
  // If f is the same at every point then w = 0, and the rest is rounding, which must not be drawn.
  const flat = Math.max(...scores) - Math.min(...scores) < TOLERANCE * Math.min(1, settings.C);
  const level = Number(scores[0].toFixed(6));
  function f(x) {
    if (flat) return level;
    let total = b;
    for (let at = 0; at < support.length; at++) total += beta[support[at]] * kernel(X[support[at]], x);
    return total;
  }
  const decision = flat ? X.map(f) : scores;
  const slack = decision
    .map((score, i) => (settings.regression ? Math.abs(y[i] - score) - settings.epsilon : 1 - y[i] * score))
    .map((each) => (each > TOLERANCE ? each : 0));
  return { beta: [...beta], f, flat, decision, slack };
}
