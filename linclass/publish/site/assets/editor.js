// Adding, moving, relabeling and deleting points, by mouse, touch and keyboard.
"use strict";

const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
const NUDGE = 20; // in SVG's units

class Editor {
  selected; // the index of the point that the buttons and keys act on
  grip; // during a drag: the pointer, and where it holds the point

  // `redraw` fits the model to the state and draws it.
  constructor(redraw) {
    this.redraw = redraw;
    for (const name of ["add", "relabel", "remove", "reset"]) {
      form.elements[name].addEventListener("click", () => this[name]());
    }
    plot.addEventListener("pointerdown", (event) => this.press(event));
    plot.addEventListener("pointermove", (event) => this.drag(event));
    plot.addEventListener("lostpointercapture", () => (this.grip = undefined));
    plot.addEventListener("pointerleave", (event) => event.pointerType === "touch" || showTip());
    plot.addEventListener("click", (event) => this.pressedNothing && this.addAt(this.spot(event)));
    // A finger on a point drags it. Anywhere else it scrolls the page.
    plot.addEventListener("touchstart", (event) => this.grip && event.preventDefault(), { passive: false });
    plot.addEventListener("mousedown", (event) => event.preventDefault()); // the point keeps the focus
    // These listen on the figure, because a focus listener makes an SVG element a stop for Tab.
    const figure = plot.parentElement;
    figure.addEventListener("focusin", ({ target }) => {
      this.select([...layers.points.children].indexOf(target));
      showTip(target);
    });
    figure.addEventListener("focusout", () => showTip());
    figure.addEventListener("keydown", (event) => this.key(event));
    addEventListener("keydown", (event) => event.key === "Escape" && showTip());
    addEventListener("resize", () => showTip());
  }

  select(index) {
    this.selected = index;
    [...layers.points.children].forEach((node, at) => {
      node.classList.toggle("selected", at === index);
      node.tabIndex = at === (index ?? 0) ? 0 : -1; // the points are one stop for Tab
    });
    for (const name of ["relabel", "remove"]) form.elements[name].setAttribute("aria-disabled", index === undefined);
  }

  focus(index) {
    const node = layers.points.children[index];
    this.select(index);
    node.focus({ preventScroll: true });
    showTip(node);
  }

  // Draws the state afresh, with no point selected.
  refresh() {
    showTip();
    this.redraw();
    this.select(undefined);
  }

  // Where a pointer is, in SVG's units.
  spot({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
    return [x, y];
  }

  // The nearest point within a fingertip or a mouse's aim, so that neighbors can be told apart.
  near(event) {
    const [x, y] = this.spot(event);
    const reach = (event.pointerType === "touch" ? 22 : 12) / plot.getScreenCTM().a;
    const distances = state.points.map(place).map((at) => Math.hypot(at[0] - x, at[1] - y));
    const least = Math.min(...distances);
    return least < reach ? distances.indexOf(least) : undefined;
  }

  // The coordinates of the nearest place in the plot, with no more decimals than can be aimed at.
  coordinates(spot) {
    const inside = spot.map((at, axis) => Math.min(Math.max(at, NUDGE), SIZE[axis] - NUDGE));
    return pointAt(...inside).map((value, axis) => {
      const decimals = Math.ceil(Math.log10(Math.abs(view.unit[axis]) / 10));
      const allowed = Math.min(Math.max(value, -limits.reach), limits.reach);
      return rounded(allowed, Math.min(Math.max(decimals, 0), limits.decimals));
    });
  }

  press(event) {
    if (event.button || !event.isPrimary) return;
    const index = this.near(event);
    this.pressedNothing = index === undefined;
    if (this.pressedNothing) return;
    const [from, at] = [this.spot(event), place(state.points[index])];
    this.grip = { pointer: event.pointerId, from, at, moved: false };
    plot.setPointerCapture(event.pointerId);
    this.focus(index);
  }

  drag(event) {
    const { grip } = this;
    if (!grip) {
      const index = this.near(event);
      plot.classList.toggle("grabbing", index !== undefined);
      return showTip(layers.points.children[index]);
    }
    if (event.pointerId !== grip.pointer) return;
    const by = this.spot(event).map((at, axis) => at - grip.from[axis]);
    grip.moved ||= Math.hypot(...by) * plot.getScreenCTM().a > 3; // a tap that trembles moves nothing
    if (!grip.moved) return;
    showTip(); // it would hide the boundary
    this.moveTo(grip.at.map((at, axis) => at + by[axis]));
  }

  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || this.selected === undefined) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) this.nudge(arrow);
    else if (arrow) this.visit(arrow[0] + arrow[1]);
    else if (event.key === "Enter") this.relabel();
    else if (["Delete", "Backspace"].includes(event.key)) this.removeAndGoOn();
    else return;
    event.preventDefault();
  }

  // The arrow keys visit the points from left to right.
  visit(step) {
    const order = [...state.points.keys()].sort((i, j) => state.points[i][0] - state.points[j][0]);
    this.focus(order.at((order.indexOf(this.selected) + step) % order.length));
  }

  nudge(arrow) {
    const point = state.points[this.selected];
    const moved = this.coordinates(place(point).map((at, axis) => at + NUDGE * arrow[axis]));
    const axis = arrow[0] ? 0 : 1;
    point[axis] = moved[axis];
    this.redraw();
    this.focus(this.selected);
  }

  moveTo(spot) {
    state.points[this.selected]?.splice(0, 2, ...this.coordinates(spot));
    this.redraw();
  }

  add() {
    if (this.addAt([WIDTH / 2, HEIGHT / 2])) this.focus(this.selected);
  }

  addAt(spot) {
    this.pressedNothing = false;
    if (state.points.length >= limits.points) {
      return notify(`The explorer holds up to ${limits.points} points. Delete one to add another.`);
    }
    const label = sample().regression ? [] : [Number(form.elements.label.value)];
    state.points.push([...this.coordinates(spot), ...label]);
    this.redraw();
    this.focus(state.points.length - 1);
    showTip();
    return true;
  }

  relabel() {
    if (this.selected === undefined || sample().regression) return;
    state.points[this.selected][2] *= -1;
    this.redraw();
    if (!tip.hidden) showTip(layers.points.children[this.selected]);
  }

  remove() {
    if (this.selected === undefined) return;
    state.points.splice(this.selected, 1);
    this.refresh();
  }

  removeAndGoOn() {
    const index = this.selected;
    this.remove();
    if (state.points.length) this.focus(Math.min(index, state.points.length - 1));
    else form.elements.add.focus();
  }

  reset() {
    state.points = structuredClone(this.original);
    this.refresh();
  }
}

// Starts an explorer. `draw` fits and draws the state, `read(control)` takes a control's value into it,
// and `landmarks(points)` gives what the view must hold.
function explore({ draw, read, landmarks = (points) => points }) {
  const editor = new Editor(draw);
  let shown; // the sample that the view was fitted to

  // The view keeps still while it holds the points, so that Back undoes an edit in place.
  function show() {
    const { points } = sample();
    if (shown !== state.data || ![...editor.original, ...state.points].every(inView)) {
      editor.original = structuredClone(points.length ? points : state.points);
      fitView(landmarks(editor.original));
      if (!state.points.every(inView)) fitView(landmarks([...editor.original, ...state.points]));
    }
    shown = state.data;
    for (const menu of form.querySelectorAll("select")) menu.value = state[menu.name];
    const credit = data.credits[state.source];
    document.getElementById("credit").textContent = credit ? `The points began as: ${credit}` : "";
    editor.refresh();
  }

  form.addEventListener("input", ({ target }) => {
    if (!Object.hasOwn(data.settings, target.name)) return;
    state[target.name] = target.type === "range" ? read(target) : target.value;
    if (target.name === "data") Object.assign(state, { points: structuredClone(sample().points), source: "none" });
    show();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  document.getElementById("tries").addEventListener("click", ({ target }) => {
    if (target.closest("a")) document.querySelector(".bench").scrollIntoView();
  });
  followAddress(show);
}
