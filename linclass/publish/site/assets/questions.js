// Self-check questions: the video waits after asking each one, before it gives the answer.
"use strict";
if (lecture.questions.length) {
  // A browser reports the time about four times a second, so stop well before the answer.
  const stopOf = ({ time, answered }) => Math.max(time, answered - 0.6);
  const card = document.getElementById("question");
  const [text, answer] = card.querySelectorAll("p");
  const [reveal, proceed] = card.querySelectorAll("button");
  let wanted;
  let before = 0;

  function ask(question) {
    video.pause();
    text.textContent = question.text;
    answer.textContent = question.answer;
    answer.hidden = true;
    card.hidden = reveal.hidden = false;
    card.focus({ preventScroll: true });
    showPlayer();
  }

  function dismiss() {
    if (card.contains(document.activeElement)) document.getElementById("play").focus();
    card.hidden = true;
  }

  video.addEventListener("timeupdate", () => {
    const now = video.currentTime;
    const due = lecture.questions.find((each) => before < stopOf(each) && stopOf(each) <= now);
    before = now;
    if (due && wanted && !video.paused && !video.seeking) ask(due);
  });
  video.addEventListener("seeking", () => {
    before = video.currentTime;
    dismiss();
  });
  video.addEventListener("play", dismiss);
  reveal.addEventListener("click", () => {
    answer.hidden = false;
    answer.focus();
    reveal.hidden = true;
    showPlayer();
  });
  proceed.addEventListener("click", play);
  rememberedSwitch(document.getElementById("questions"), (on) => {
    wanted = on;
    if (!on && !card.hidden) play();
  });
}
