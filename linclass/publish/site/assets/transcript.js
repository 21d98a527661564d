// The transcript follows the video, until the reader goes elsewhere in it.
"use strict";
{
  const transcript = document.getElementById("transcript");
  const follow = document.getElementById("follow");
  const lines = [...transcript.querySelectorAll("[data-time]")];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let current;
  let wandered = false; // following was stopped by reading ahead, not by the checkbox
  let target = 0;
  let distance = 0; // from the target, which our own scrolling only ever shortens

  // The transcript is one stop for the Tab key, and the arrow keys move within it.
  function setTabStop(stop) {
    for (const line of lines) line.tabIndex = line === stop ? 0 : -1;
  }

  function scrollToCurrent() {
    if (!follow.checked || !current) return;
    const { clientHeight, scrollHeight, scrollTop } = transcript;
    target = Math.max(0, Math.min(current.offsetTop - clientHeight / 3, scrollHeight - clientHeight));
    distance = Math.abs(target - scrollTop);
    transcript.scrollTo({ top: target, behavior: calm.matches ? "instant" : "smooth" });
  }

  function followVideo() {
    const line = markCurrent(lines) ?? lines[0];
    if (line === current) return;
    current = line;
    if (!transcript.contains(document.activeElement)) setTabStop(line);
    scrollToCurrent();
  }

  function wander() {
    wandered ||= follow.checked;
    follow.checked = false;
  }

  transcript.addEventListener("scroll", () => {
    const now = Math.abs(target - transcript.scrollTop);
    if (now > distance + 2) wander();
    distance = Math.min(distance, now);
  });
  transcript.addEventListener("focusin", (event) => {
    if (lines.includes(event.target)) setTabStop(event.target);
  });
  transcript.addEventListener("keydown", (event) => {
    const at = lines.indexOf(event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: lines.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    wander();
    lines[to]?.focus();
  });
  follow.addEventListener("change", () => {
    wandered = false;
    scrollToCurrent();
  });
  video.addEventListener("seeking", () => {
    follow.checked ||= wandered;
    wandered = false;
    current = undefined;
  });
  new ResizeObserver(scrollToCurrent).observe(transcript);
  onTime(followVideo);
}
