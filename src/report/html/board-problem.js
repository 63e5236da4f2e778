// One problem of the board: a solution's result, and its source beside any other's.
/* global html, pane, evidence, sourcePane, count, kib, millis */
/* exported problemView */

/** Why a solution is not right, as far as that is known. */
function findings(cell) {
  const failure = cell.failure ?? cell.stress?.counterexample;
  const inputTitle = failure?.case ? `Input of ${failure.case}` : "Smallest counterexample";
  const answerTitle = cell.stress?.result === "disputed" ? "Others answer" : "Expected";
  const doubts = [
    ["Limits that were not read, which the input may break", cell.stress?.unread],
    ["Bounds that are guesses", cell.stress?.assumed],
  ];
  return [
    cell.message && pane("Why it did not run", cell.message),
    failure && evidence(failure.input, failure, { inputTitle, answerTitle }),
    doubts.map(([title, lines]) => lines && pane(title, lines.join("\n"), { wrap: true })),
    cell.notes?.map((note) => html("p", { class: "soft" }, `† ${note}`)),
  ];
}

function result(cell) {
  const cost = cell.cpu_ms !== null && [
    cell.call_ms !== null && `${millis(cell.call_ms)} in the function`,
    `${millis(cell.cpu_ms)} CPU`,
    kib(cell.peak_kib),
    cell.fastest && "the fastest right solution",
  ];
  const heading = html(
    "div",
    { class: "row" },
    html("h3", {}, html("span", { class: "name" }, cell.name), ` ${cell.sentence}`),
    cost && html("span", { class: "soft" }, cost.filter(Boolean).join(" · ")),
  );
  return html("div", { id: "result", class: "stack" }, heading, findings(cell));
}

/** A member's name, with the file's if they have several solutions. */
function caption(row, cell) {
  const isOnly = row.solutions.filter((other) => other.who === cell.who).length === 1;
  return isOnly ? cell.who : `${cell.who} · ${cell.name.split("/").at(-1)}`;
}

/** @param {(name: string) => void} choose */
function pickedSource(row, cell, side, choose) {
  const options = row.solutions.map((each) => html("option", {}, `${caption(row, each)} (${each.mark})`));
  const change = () => choose(row.solutions[select.selectedIndex].name);
  const select = html("select", { id: side.toLowerCase(), autocomplete: "off", "aria-label": `${side} solution`, change }, options);
  select.selectedIndex = row.solutions.indexOf(cell);
  return html("div", { class: "stack source" }, select, sourcePane(cell));
}

/**
 * With none chosen, it shows a solution that needs a look beside the fastest right one.
 * @param {string | null} chosen @param {string | null} compared
 * @param {(changes: Record<string, string | null>) => string} address @param {() => void} shut
 */
function problemView(row, chosen, compared, address, shut) {
  const named = (name) => row.solutions.find((cell) => cell.name === name);
  const first = named(chosen) ?? row.solutions.find((cell) => ["wrong", "doubt"].includes(cell.state)) ?? row.solutions[0];
  const others = row.solutions.filter((cell) => cell !== first);
  const right = others.filter((cell) => ["right", "survived"].includes(cell.state));
  const second = named(compared) ?? right.find((cell) => cell.fastest) ?? right[0] ?? others[0];

  const link = /^https?:\/\//.test(row.url) && [" · ", html("a", { href: row.url, rel: "noreferrer" }, "statement")];
  const from = { cases: "from cases/", beside: "from the files beside the solutions", download: "from a download" };
  const facts = [row.week, row.cases ? `${count(row.cases, "case")} ${from[row.cases_from]}` : "no cases"];
  const tab = (cell, at) =>
    html(
      "a",
      { id: `tab-${at}`, class: `chip ${cell.state} ${cell.verdict}`, href: address({ solution: cell.name }), "aria-current": cell === first && "true" },
      html("span", { class: "who" }, `${caption(row, cell)} `),
      html("b", {}, cell.mark),
      cell.facts && ` ${cell.facts}`,
    );
  const go = (changes) => (location.hash = address({ solution: first.name, other: second?.name, ...changes }));
  return html(
    "div",
    { class: "stack" },
    html(
      "header",
      {},
      html("div", {}, html("h2", { id: "problem-title" }, row.heading), html("p", { class: "soft" }, facts.filter(Boolean).join(" · "), link)),
      html("button", { id: "close", type: "button", autofocus: "", click: shut }, "Close"),
    ),
    row.error && pane("The problem has a fault", row.error, { wrap: true }),
    [row.message, ...(row.notes ?? [])].map((note) => note && html("p", { class: "soft" }, note)),
    others.length > 0 && html("nav", { class: "chips", "aria-label": "Solutions" }, row.solutions.map(tab)),
    result(first),
    html(
      "div",
      { class: "columns" },
      pickedSource(row, first, "First", (solution) => go({ solution })),
      second && pickedSource(row, second, "Second", (other) => go({ other })),
    ),
  );
}
