// Buttons that play from a moment: chapters, lines of the transcript, and questions.
"use strict";

// Mark and return the last of these buttons that the video has reached.
function markCurrent(buttons) {
  const current = buttons.findLast((button) => button.dataset.time <= video.currentTime + 0.02);
  for (const button of buttons) button.setAttribute("aria-current", button === current);
  return current;
}

{
  const chapters = [...document.querySelectorAll("#chapters [data-time]")];
  let chosen;

  for (const button of document.querySelectorAll("[data-time]")) {
    const inTranscript = button.closest("#transcript");
    button.addEventListener("click", async (event) => {
      chosen = button;
      // Someone who is moving through the transcript by keyboard must keep it in sight.
      if (event.detail || !inTranscript) showPlayer();
      await seek(Number(button.dataset.time));
      play();
    });
    // Space would press the button again, and so rewind. Browsers press as the key comes up.
    for (const type of ["keydown", "keyup"]) {
      button.addEventListener(type, (event) => {
        if (event.key !== " " || !(inTranscript || button === chosen)) return;
        event.preventDefault();
        if (type === "keydown" && !event.repeat) playOrPause();
      });
    }
  }
  onTime(() => markCurrent(chapters));
}
