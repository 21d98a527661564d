// Text to copy: a link to the present moment, the embed code and the chapter list.
"use strict";
{
  const moment = document.getElementById("moment");

  async function copy(button) {
    const text = document.getElementById(button.dataset.copy);
    const status = button.nextElementSibling;
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      status.textContent = "Copied.";
    } catch {
      text.focus();
      status.textContent = "Press Ctrl+C or ⌘C to copy.";
    }
  }

  function writeMoment() {
    moment.value = new URL(`#t=${clock(video.currentTime)}`, location);
    moment.hidden = false;
  }

  function fillInSiteAddress() {
    const placeholder = document.getElementById("placeholder");
    const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    if (!placeholder || !served || local) return;
    const embed = document.getElementById("embed");
    embed.value = embed.value.replace(placeholder.dataset.site, () => new URL("..", location).href);
    placeholder.remove();
  }

  document.querySelector("[data-copy=moment]").addEventListener("click", writeMoment);
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", () => copy(button));
  }
  fillInSiteAddress();
}
