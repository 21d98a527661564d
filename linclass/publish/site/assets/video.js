// The video: loading it, playing it and seeking in it, on any server and from the disk.
"use strict";

const player = document.getElementById("player");
const video = player.querySelector("video");
const lecture = JSON.parse(document.getElementById("lecture").textContent);
const served = location.protocol.startsWith("http");

const metadata = () =>
  new Promise((done) => video.addEventListener("loadedmetadata", done, { once: true }));

// A server without range requests, such as Python's http.server, gives a video that cannot seek.
// The whole file is then fetched once, and played from memory.
async function makeSeekable() {
  if (!video.readyState) await metadata();
  const { seekable, duration } = video;
  if (!served || (seekable.length && seekable.end(seekable.length - 1) > duration - 1)) return;
  // Through the cache, this request would wait for the video's own to end.
  const response = await fetch(video.src, { cache: "no-store" });
  const whole = URL.createObjectURL(await response.blob());
  const { currentTime, paused } = video;
  video.src = whole;
  if (!paused) play();
  await metadata();
  if (currentTime) video.currentTime = currentTime;
}

function reportFailure() {
  video.pause();
  document.getElementById("failure").hidden = false;
  player.classList.add("failed");
}

const seekable = makeSeekable().catch(reportFailure);

async function seek(seconds) {
  const waiting = document.getElementById("waiting");
  const slow = setTimeout(() => (waiting.hidden = false), 400);
  await seekable;
  clearTimeout(slow);
  waiting.hidden = true;
  video.currentTime = Math.max(0, Math.min(seconds, video.duration));
}

function play() {
  // It is refused if a pause overtakes it, or for a failure that the error event reports.
  video.play().catch(() => {});
}

function playOrPause() {
  if (video.paused) play();
  else video.pause();
}

function showPlayer() {
  player.scrollIntoView({ block: "nearest" });
}

function onTime(listener) {
  for (const event of ["timeupdate", "seeking"]) video.addEventListener(event, listener);
  listener();
}

// Make a button an on-off switch, which the reader's next lecture finds as they left it.
function rememberedSwitch(button, changed) {
  const set = (on) => {
    button.setAttribute("aria-pressed", on);
    changed(on);
  };
  button.addEventListener("click", () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    memory.set(button.id, on);
    set(on);
  });
  set(memory.get(button.id) ?? true);
}

video.addEventListener("error", reportFailure);
if (video.error) reportFailure();
