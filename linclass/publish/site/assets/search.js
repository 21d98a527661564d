// Search the whole course. The text is in the page, because a page on the disk cannot fetch it.
"use strict";
{
  const { language, lectures } = JSON.parse(document.getElementById("passages").textContent);
  const [query, count, results] = ["query", "count", "results"].map((id) => document.getElementById(id));
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });

  // Case, accents, mathematical italics and the spelling -ise make no difference.
  const fold = (word) =>
    word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/(?<=...)iz/g, "is");
  const pieces = (text) => [...segmenter.segment(text)];
  const wordsOf = (text) =>
    pieces(text).filter((piece) => piece.isWordLike).map((piece) => fold(piece.segment));
  // A word is found by its beginning or its plural, but a single letter, such as C, only whole.
  const matches = (word, sought) =>
    sought.length > 1 ? word.startsWith(sought) || (word.length > 2 && `${word}s` === sought) : word === sought;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function marked(text, sought) {
    return pieces(text).map(({ segment }) =>
      sought.some((each) => matches(fold(segment), each)) ? element("mark", {}, segment) : segment,
    );
  }

  function result({ link, time, kind, name, text }, sought) {
    const words = element("span", { lang: language }, ...marked(text, sought));
    if (name) words.prepend(element("strong", {}, ...marked(name, sought)), text && ": ");
    if (kind) words.prepend(element("span", { className: "eyebrow", lang: "en" }, kind), " ");
    const stamp = element("span", { className: "time" }, clock(time));
    return element("li", {}, element("a", { href: link }, stamp, " ", words));
  }

  function section({ title, found }, sought) {
    const heading = element("div", { className: "rule" }, element("h2", { lang: language }, title));
    const list = element("ol", { className: "moments" }, ...found.map((each) => result(each, sought)));
    return element("section", {}, heading, list);
  }

  function search() {
    const sought = wordsOf(query.value);
    const holds = ({ words }) => sought.every((each) => words.some((word) => matches(word, each)));
    const named = ({ found }) => found.some(({ name }) => name && holds({ words: wordsOf(name) }));
    // A lecture that defines the words, or has them in a heading, comes before one that uses them.
    const hits = (sought.length ? lectures : [])
      .map(({ title, passages }) => ({ title, found: passages.filter(holds) }))
      .filter(({ found }) => found.length)
      .sort((a, b) => named(b) - named(a));
    const total = hits.reduce((sum, { found }) => sum + found.length, 0);
    const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
    const tally = `${plural(total, "moment")} in ${plural(hits.length, "lecture")}.`;
    count.textContent = total ? tally : sought.length ? "Nothing found. Try fewer or shorter words." : "";
    results.replaceChildren(...hits.map((hit) => section(hit, sought)));
  }

  // With the words in the address, Back from a lecture returns to the results.
  function keepQuery() {
    history.replaceState(null, "", `?${new URLSearchParams({ q: query.value })}`);
  }

  for (const passage of lectures.flatMap(({ passages }) => passages)) {
    passage.words = wordsOf(`${passage.name} ${passage.text} ${passage.spoken}`);
  }
  query.addEventListener("input", search);
  query.addEventListener("change", keepQuery);
  query.form.addEventListener("submit", (event) => event.preventDefault());
  query.value = new URLSearchParams(location.search).get("q") ?? query.value;
  search();
}
