// A tree, with the nodes in which two answers differ picked out.
/* global html, svg */
/* exported drawings */

const NODE_HEIGHT = 26;
const LEVEL_HEIGHT = 44;
const TREE_HEADINGS = new Map([
  ["expected", "Expected tree"],
  ["got", "Returned tree"],
  ["others", "The commonest answer"],
]);

/** @typedef {{label: string, depth: number, parent: number | null, differs: boolean}} TreeNode */

/** @param {{title: string, nodes: TreeNode[], omitted: number}} drawing */
function tree({ title, nodes, omitted }) {
  let right = 0;
  const places = nodes.map(({ label, depth }) => {
    const width = Math.max(NODE_HEIGHT, 8 * label.length + 12);
    right += width + 2;
    return { x: right - width / 2, y: depth * LEVEL_HEIGHT + NODE_HEIGHT / 2 + 2, width };
  });
  const edges = nodes.map(({ parent }, at) => {
    const [from, to] = [places[parent], places[at]];
    return from ? `M${from.x} ${from.y}L${to.x} ${to.y}` : "";
  });
  const shapes = nodes.map(({ label, differs }, at) => {
    const { x, y, width } = places[at];
    const box = { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: differs ? 4 : NODE_HEIGHT / 2 };
    return svg("g", { class: differs && "differs" }, svg("rect", box), svg("text", { x, y }, label));
  });
  const height = Math.max(0, ...places.map(({ y }) => y)) + NODE_HEIGHT / 2 + 2;
  const differing = nodes.filter(({ differs }) => differs).map(({ label }) => label);
  const description = `${title} as a tree${differing.length ? `; it differs at ${differing.join(", ")}` : ""}`;
  const picture = svg(
    "svg",
    { width: right + 2, height, role: "img", "aria-label": description },
    svg("path", { d: edges.join("") }),
    shapes,
  );
  const heading = TREE_HEADINGS.get(title) ?? title;
  return html(
    "div",
    { class: `pane tree ${title === "expected" ? "AC" : "WA"}` },
    html("h4", {}, heading),
    html("div", { class: "text", tabindex: 0 }, picture),
    omitted > 0 && html("p", { class: "soft" }, `Its last ${omitted} nodes are not drawn.`),
  );
}

/** @param {object[] | undefined} all @returns {Element | undefined} */
function drawings(all) {
  return all?.length ? html("div", { class: "columns narrow" }, all.map(tree)) : undefined;
}
