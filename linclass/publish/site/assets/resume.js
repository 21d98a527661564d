// Where the video starts: at the moment in the address, or else where the reader stopped.
"use strict";
{
  const ENDING = 5; // seconds: whoever stops within them has finished
  const key = memory.keyOf(location);
  const offer = document.getElementById("start");
  const [begin, restart] = offer.querySelectorAll("button");

  const addressed = () => readClock(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");

  async function startAt(seconds, words) {
    begin.querySelector("span").textContent = `${words} ${clock(seconds)}`;
    restart.hidden = false;
    await seek(seconds);
  }

  function followAddress() {
    const seconds = addressed();
    if (seconds < lecture.seconds) return startAt(seconds, "Play from");
  }

  function remember() {
    const { currentTime: time } = video;
    memory.set(key, { time, seconds: lecture.seconds, finished: time > lecture.seconds - ENDING });
  }

  async function start() {
    const last = memory.get(key);
    // After a reload or Back, the address is older than the memory.
    const returning = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
    // In a video that has been made again at another length, the old time means nothing.
    const remembered = last?.seconds === lecture.seconds && (returning || addressed() === undefined);
    offer.hidden = false;
    if (!remembered) await followAddress();
    else if (last.time >= 1 && !last.finished) await startAt(last.time, "Resume at");
    await seekable;
    video.addEventListener("timeupdate", remember);
  }

  for (const button of [begin, restart]) {
    button.addEventListener("click", async () => {
      document.getElementById("play").focus({ preventScroll: true });
      if (button === restart) await seek(0);
      play();
    });
  }
  video.addEventListener("play", () => (offer.hidden = true));
  document.getElementById("position").addEventListener("input", () => (offer.hidden = true));
  addEventListener("hashchange", followAddress);
  start();
}
