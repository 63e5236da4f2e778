// Any two solutions' sources, side by side.
/* global html, section, pane, labelOf, bytes */
/* exported sources, sourcePane */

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

/** @param {{name: string, language: string, source: {text: string, omitted_bytes?: number}}} solution */
function sourcePane({ name, language, source }) {
  const note = source.omitted_bytes && `${bytes(source.omitted_bytes)} more is not shown.`;
  return pane(`${name} · ${language}`, highlighted(source.text, language), { firstLine: 1, note });
}

/** @param {object[]} solutions @param {number} first @param {string} side @param {Function} [onChoose] */
function sourceColumn(solutions, first, side, onChoose) {
  const view = html("div");
  const options = solutions.map((solution) => html("option", {}, `${labelOf(solution)} (${solution.verdict})`));
  const show = () => view.replaceChildren(sourcePane(solutions[select.selectedIndex]));
  const change = () => {
    show();
    onChoose?.(select.selectedIndex);
  };
  // Left to itself, a browser that comes back to the page sets the choice without telling us.
  const select = html("select", { "aria-label": `${side} solution`, autocomplete: "off", change }, options);
  select.selectedIndex = first;
  show();
  return html("div", { class: "stack source" }, select, view);
}

/**
 * Starts with the two that `start` names, or else with a right solution beside a wrong one.
 * @param {{start?: {left?: string, right?: string}, onChoose?: (names: object) => void}} options
 */
function sources(solutions, { start = {}, onChoose } = {}) {
  const first = (...tests) => tests.map((test) => solutions.findIndex(test)).find((at) => at >= 0);
  const left = first(({ name }) => name === start.left, ({ verdict }) => verdict === "AC") ?? 0;
  const isWrong = ({ verdict }, at) => at !== left && verdict === "WA";
  const right = first(({ name }) => name === start.right, isWrong) ?? (left + 1) % solutions.length;
  const chosen = { left: solutions[left].name, right: solutions[right].name };
  const column = (at, side, key) =>
    sourceColumn(solutions, at, side, (other) => onChoose?.(Object.assign(chosen, { [key]: solutions[other].name })));
  const two = solutions.length > 1;
  const columns = [column(left, "First", "left"), two && column(right, "Second", "right")];
  return section("Sources", two && "Choose any two to compare.", html("div", { class: "columns" }, columns));
}
