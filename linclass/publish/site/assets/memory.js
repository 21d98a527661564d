// What the reader's own browser keeps between visits. None of it is sent anywhere.
"use strict";

// A browser may refuse storage, as in a frame from another site. The pages then remember nothing.
const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`linclass ${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`linclass ${key}`, JSON.stringify(value));
    } catch {}
  },
  // The key of a lecture's last moment is its folder, which its page and its embed share.
  keyOf: (address) => new URL(".", address).pathname,
};
