// On the index, how far the reader has come in each lecture.
"use strict";

// Back may show this page again without running it again.
addEventListener("pageshow", () => {
  for (const label of document.querySelectorAll("[data-seconds]")) {
    const card = label.closest(".card");
    const last = memory.get(memory.keyOf(card.querySelector("a").href));
    if (last?.seconds !== Number(label.dataset.seconds) || last.time < 1) continue;
    label.textContent = last.finished ? "Watched" : `${clock(last.time)} of ${clock(last.seconds)}`;
    card.style.setProperty("--watched", last.finished ? 1 : last.time / last.seconds);
  }
});
