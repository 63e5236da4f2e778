// Any two solutions' sources, side by side.
/* global html, section, pane, labelOf, bytes */
/* exported sources */

const KEYWORDS =
  "break case class const continue def do elif else enum fn for from fun func function if impl " +
  "import in let loop match mut new package private pub public return static struct switch use " +
  "using val var void when while";

/** Colours what most languages spell alike. @param {string} text @param {string} language */
function highlighted(text, language) {
  const hashes = /^(py|ruby)/.test(language);
  // Elsewhere a single quote opens one character at most, or a Rust lifetime.
  const quoted = hashes || language.endsWith("script") ? "*" : "";
  const kinds = {
    comment: hashes ? "#.*" : String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    string: String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])${quoted}'`,
    number: String.raw`\b\d\w*`,
    keyword: String.raw`\b(?:${KEYWORDS.replaceAll(" ", "|")})\b`,
  };
  const pattern = Object.values(kinds).map((source) => `(${source})`).join("|");
  // Splitting yields plain text, then one slot for each group, and so on in turn.
  const slots = [null, ...Object.keys(kinds)];
  return text.split(new RegExp(pattern)).map((piece, at) => {
    const kind = slots[at % slots.length];
    return piece && kind ? html("span", { class: kind }, piece) : piece;
  });
}

/** @param {object[]} solutions @param {number} first @param {string} side */
function sourceColumn(solutions, first, side) {
  const view = html("div");
  const options = solutions.map((solution) => html("option", {}, `${labelOf(solution)} (${solution.verdict})`));
  const show = () => {
    const { name, language, source } = solutions[select.selectedIndex];
    const note = source.omitted_bytes && `${bytes(source.omitted_bytes)} more is not shown.`;
    view.replaceChildren(pane(`${name} · ${language}`, highlighted(source.text, language), { firstLine: 1, note }));
  };
  const select = html("select", { "aria-label": `${side} solution`, change: show }, options);
  select.selectedIndex = first;
  show();
  return html("div", { class: "stack source" }, select, view);
}

/** Starts with a right solution beside a wrong one, where there are both. */
function sources(solutions) {
  const left = Math.max(0, solutions.findIndex((solution) => solution.verdict === "AC"));
  const wrong = solutions.findIndex((solution, at) => at !== left && solution.verdict === "WA");
  const right = wrong >= 0 ? wrong : (left + 1) % solutions.length;
  const two = solutions.length > 1;
  const columns = [sourceColumn(solutions, left, "First"), two && sourceColumn(solutions, right, "Second")];
  return section("Sources", two && "Choose any two to compare.", html("div", { class: "columns" }, columns));
}
