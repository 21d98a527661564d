// The bar under the picture. The browser's own would cover the captions, or push them onto the plot.
"use strict";
{
  const [playButton, position, elapsed, mute, volume, speed, fullScreen] = [
    "play", "position", "elapsed", "mute", "volume", "speed", "full-screen",
  ].map((id) => document.getElementById(id));
  const STEPS = { ArrowLeft: -5, ArrowRight: 5, ArrowDown: -5, ArrowUp: 5 };
  let dragging = false;

  function showState() {
    player.classList.toggle("playing", !video.paused);
    playButton.title = video.paused ? "Play" : "Pause";
    playButton.setAttribute("aria-label", playButton.title);
    mute.setAttribute("aria-pressed", video.muted);
    volume.value = video.muted ? 0 : video.volume;
  }

  function showTime() {
    if (!dragging) position.value = video.currentTime;
    elapsed.textContent = clock(video.currentTime);
    position.setAttribute("aria-valuetext", `${elapsed.textContent} of ${clock(lecture.seconds)}`);
  }

  function setSpeed() {
    video.defaultPlaybackRate = video.playbackRate = Number(speed.value);
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) player.requestFullscreen();
    else video.webkitEnterFullscreen(); // an iPhone fills its screen only with a video
  }

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && !event.target.matches("button, select, summary")) playOrPause();
    else if (event.key in STEPS && [position, playButton].includes(event.target)) {
      seek(video.currentTime + STEPS[event.key]);
    } else return;
    event.preventDefault();
  }

  playButton.addEventListener("click", playOrPause);
  video.addEventListener("click", () => {
    playButton.focus({ preventScroll: true });
    playOrPause();
  });
  video.addEventListener("dblclick", () => fullScreen.hidden || toggleFullScreen());
  position.addEventListener("input", () => {
    dragging = true;
    seek(position.valueAsNumber);
  });
  for (const event of ["change", "pointerup", "blur"]) {
    position.addEventListener(event, () => (dragging = false));
  }
  mute.addEventListener("click", () => (video.muted = !video.muted));
  volume.addEventListener("input", () => {
    video.volume = volume.valueAsNumber;
    video.muted = false;
  });
  speed.addEventListener("change", () => {
    memory.set("speed", speed.value);
    setSpeed();
  });
  fullScreen.addEventListener("click", toggleFullScreen);
  player.addEventListener("keydown", onKey);
  for (const event of ["play", "pause", "volumechange"]) video.addEventListener(event, showState);
  video.addEventListener("play", showPlayer, { once: true });

  video.controls = false;
  player.querySelector(".bar").hidden = false;
  fullScreen.hidden = !document.fullscreenEnabled && !video.webkitEnterFullscreen;
  speed.value = memory.get("speed") ?? 1;
  setSpeed();
  showState();
  onTime(showTime);
}
