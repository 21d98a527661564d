// An explorer's state, and its copy in the address: #data=own&C=10&points=0,1,1;2,0.5,-1
// A point is [x₁, x₂, y], or [x, y] in regression.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { symbols, limits } = data; // `symbols` is the course's notation, by the default's letter
const state = {};

const sample = () => data.samples[state.data];
const rounded = (value, decimals = limits.decimals) => Number(value.toFixed(decimals));
const parseNumber = (text) => (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : NaN);

class BadAddress extends Error {}

function parseSetting(name, text) {
  if (!Object.hasOwn(data.settings, name)) throw new BadAddress(`there is no setting “${name.slice(0, 20)}”`);
  const { choices, range, whole } = data.settings[name];
  if (choices?.includes(text)) return text;
  if (choices) throw new BadAddress(`${name} must be one of ${choices.join(", ")}`);
  const value = parseNumber(text);
  if (value >= range[0] && value <= range[1] && (!whole || Number.isInteger(value))) return value;
  throw new BadAddress(`${name} must be a ${whole ? "whole " : ""}number from ${range.join(" to ")}`);
}

function parsePoints(text, regression) {
  const rows = text ? text.split(";") : [];
  if (rows.length > limits.points) throw new BadAddress(`it has more than ${limits.points} points`);
  return rows.map((row, at) => {
    const point = row.split(",").map(parseNumber);
    const whole = regression ? point.length === 2 : point.length === 3 && Math.abs(point[2]) === 1;
    if (whole && point.every((value) => Math.abs(value) <= limits.reach)) return point.map((value) => rounded(value));
    const label = regression ? "" : ", and then a label of 1 or −1";
    throw new BadAddress(`point ${at + 1} must be two numbers within ±${limits.reach}${label}`);
  });
}

function parseAddress(hash) {
  const found = Object.fromEntries(Object.entries(data.settings).map(([name, { start }]) => [name, start]));
  const given = new URLSearchParams(hash.slice(1));
  for (const [name, text] of given) {
    if (given.getAll(name).length > 1) throw new BadAddress(`“${name.slice(0, 20)}” is given twice`);
    if (name !== "points") found[name] = parseSetting(name, text);
  }
  const { points, regression } = data.samples[found.data];
  found.points = given.has("points") ? parsePoints(given.get("points"), regression) : structuredClone(points);
  return found;
}

// The state as an address, without what is as it starts.
function address() {
  const changed = Object.keys(data.settings).filter((name) => state[name] !== data.settings[name].start);
  const parts = changed.map((name) => `${name}=${state[name]}`);
  const points = state.points.join(";");
  if (points !== sample().points.join(";")) parts.push(`points=${points}`);
  return `#${parts.join("&")}`;
}

function notify(message) {
  document.getElementById("notice").textContent = message;
}

let saved;

function readAddress() {
  notify("");
  try {
    Object.assign(state, parseAddress(location.hash));
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    notify(`This address cannot be read: ${error.message}. The explorer starts afresh instead.`);
    Object.assign(state, parseAddress(""));
  }
}

// Calls `show` for each address that is opened, and makes each finished gesture one step for Back.
// Browsers limit how often an address may change, so a drag or a held key waits for its end.
function followAddress(show) {
  const open = () => {
    readAddress();
    show();
    saved = address();
  };
  let held = false;
  addEventListener("keydown", (event) => (held = event.repeat));
  for (const kind of ["keyup", "pointerdown"]) addEventListener(kind, () => (held = false));
  for (const kind of ["keyup", "pointerup", "pointercancel", "click", "change"]) {
    addEventListener(kind, () => held || saveAddress("pushState"));
  }
  addEventListener("hashchange", open);
  open();
}

function saveAddress(method) {
  if (address() === saved) return;
  saved = address();
  history[method](null, "", saved);
  notify("");
}
