// One run in full: its input, the two answers, and whatever else was recorded.
/* global data, html, pane, labelOf, millis, kib, bytes */
/* exported inspect, fails */

/** @param {{verdict: string}} run */
function fails(run) {
  return data.verdicts[run.verdict].fails;
}

/** @param {string} title @param {{text: string, mark?: number[]} | undefined} excerpt */
function excerptPane(title, excerpt, tone) {
  if (!excerpt) return null;
  let content = excerpt.text;
  if (excerpt.mark) {
    // The mark counts UTF-8 bytes.
    const encoded = new TextEncoder().encode(excerpt.text);
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const part = (from, to) => decoder.decode(encoded.subarray(from, to));
    const [start, end] = excerpt.mark;
    const marked = part(start, end).replaceAll("\n", "↵\n");
    content = [part(0, start), html("mark", { class: tone }, marked), part(end)];
  }
  const manyLines = excerpt.lines_before || excerpt.text.trimEnd().includes("\n");
  return pane(title, content, {
    firstLine: excerpt.mark && manyLines && (excerpt.lines_before ?? 0) + 1,
    wrap: true,
    note: excerpt.omitted_bytes && `${bytes(excerpt.omitted_bytes)} more is not shown.`,
  });
}

/** @param {number} index The case's place in the problem. @returns {Element[]} */
function inspect(problem, solution, index) {
  const run = solution.runs[index];
  const detail = run.detail ?? {};
  const { input, explanation } = problem.case_details[index] ?? {};
  const cost = run.wall_ms > 0 && [
    run.call_ms !== null && `${millis(run.call_ms)} in solution()`,
    `${millis(run.cpu_ms)} CPU`,
    kib(run.peak_kib),
  ];
  const name = (text) => html("span", { class: "name" }, text);
  const heading = html(
    "div",
    { class: "row" },
    html("span", { class: `badge ${run.verdict}` }, run.verdict),
    html("h3", {}, name(labelOf(solution)), " on ", name(run.case), `: ${data.verdicts[run.verdict].meaning}`),
    cost && html("span", { class: "soft" }, cost.filter(Boolean).join(" · ")),
  );
  const answers = html(
    "div",
    { class: "columns narrow" },
    excerptPane("Input", input),
    excerptPane("Expected", detail.diff?.expected, "AC"),
    excerptPane("Got", detail.diff?.actual ?? detail.output, "WA"),
  );
  const message = detail.message?.includes("\n")
    ? pane("Message", detail.message)
    : detail.message && html("p", {}, detail.message);
  return [
    heading,
    message,
    solution.message && pane("Why it did not run", solution.message),
    answers,
    detail.transcript && pane("Exchange (> to the solution, < from it)", detail.transcript),
    detail.printed && pane("Printed", detail.printed),
    explanation && pane("Explanation", explanation),
  ].filter(Boolean);
}
