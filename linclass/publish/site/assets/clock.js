// Times as people write them.
"use strict";

function clock(seconds) {
  const [hour, minute, second] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hour ? `${hour}:${padded(minute)}:${padded(second)}` : `${minute}:${padded(second)}`;
}

// Read 95, 1:35, 0:01:35 or 1m35s. Anything else gives undefined.
function readClock(text) {
  const units = /^(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/.exec(text);
  const colons = /^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$/.exec(text);
  return (units ?? colons)?.slice(1).reduce((sum, part) => 60 * sum + Number(part ?? 0), 0);
}
