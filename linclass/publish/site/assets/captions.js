// Captions, in the strip that every lecture keeps free for them. They come from the page itself,
// because browsers refuse <track> files on file:// pages.
"use strict";
{
  const strip = document.getElementById("caption");
  const button = document.getElementById("captions");
  const track = video.addTextTrack("captions", "Captions", lecture.language);
  for (const { start, end, text } of lecture.captions) {
    track.addCue(new VTTCue(start, end, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")));
  }

  function showCaption() {
    const now = video.currentTime;
    const cue = lecture.captions.findLast(({ start, end }) => start <= now && now < end);
    strip.textContent = cue?.text ?? "";
  }

  if (button) {
    rememberedSwitch(button, (on) => (strip.hidden = !on));
    track.addEventListener("cuechange", showCaption);
    onTime(showCaption);
    // An iPhone's full screen shows nothing of the page, so there the browser draws them.
    video.addEventListener("webkitbeginfullscreen", () => strip.hidden || (track.mode = "showing"));
    video.addEventListener("webkitendfullscreen", () => (track.mode = "hidden"));
  }
}
