// Contours of a function, by marching squares.
"use strict";

const CELL = 20;

// Samples `height(x, y)` over an area and a little beyond. Returns a function that gives, for a level,
// an SVG path round the region above it. The path closes outside the area, so it can be filled or drawn.
function contours(height, areaWidth, areaHeight) {
  const [columns, rows] = [areaWidth / CELL + 5, areaHeight / CELL + 5];
  const place = (node) => [((node % columns) - 2) * CELL, (Math.floor(node / columns) - 2) * CELL];
  const values = Float64Array.from({ length: columns * rows }, (_, node) => {
    const [x, y] = place(node);
    const rim = Math.min(x, y, areaWidth - x, areaHeight - y) < -CELL;
    return rim ? -1e300 : height(x, y);
  });

  // An edge of the grid is named by its two nodes: the one above the level, and then the other.
  const edge = (above, below) => above * values.length + below;

  function crossing(name, level) {
    const [above, below] = [Math.floor(name / values.length), name % values.length];
    const share = (values[above] - level) / (values[above] - values[below]);
    return place(above).map((from, axis) => (from + share * (place(below)[axis] - from)).toFixed(1));
  }

  // For each edge by which the contour enters a cell, the edge by which it leaves.
  function exits(level) {
    const found = new Map();
    for (let node = 0; node < values.length - columns - 1; node++) {
      const corners = [node, node + 1, node + columns + 1, node + columns];
      const corner = (at) => corners[at % 4];
      const high = (at) => values[corner(at)] > level;
      for (let at = 0; at < 4; at++) {
        if (high(at) || !high(at + 1)) continue;
        let last = at + 1;
        while (high(last + 1)) last++;
        found.set(edge(corner(at + 1), corner(at)), edge(corner(last), corner(last + 1)));
      }
    }
    return found;
  }

  return (level) => {
    const next = exits(level);
    let path = "";
    for (let [name] of next) {
      const loop = [];
      while (next.has(name)) {
        loop.push(crossing(name, level));
        const after = next.get(name);
        next.delete(name);
        name = after;
      }
      path += `M${loop.join(" ")}z`;
    }
    return path;
  };
}
