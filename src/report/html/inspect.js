// One run in full: its input, the two answers, and whatever else was recorded.
/* global data, html, pane, drawings, labelOf, millis, kib, bytes */
/* exported inspect, evidence, fails, passesNone */

const ABOUT_EXPLANATION = "This is the same for every solution. It does not describe what this one did.";

/** @param {{verdict: string}} run */
function fails(run) {
  return data.verdicts[run.verdict].fails;
}

/** It did not build, or failed all that it was given, which says nothing about any one case. */
function passesNone({ runs }) {
  return runs.some(fails) && runs.every((run) => fails(run) || run.verdict === "SKIPPED");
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

/**
 * An input, and all that was recorded of a run on it. `answer` is for a run that has no diff.
 * @param {{answer?: object, inputTitle?: string, answerTitle?: string}} options
 */
function evidence(input, detail, { answer, inputTitle = "Input", answerTitle = "Expected" }) {
  const { message, diff, output, transcript, printed } = detail;
  return [
    message?.includes("\n") ? pane("Message", message) : message && html("p", {}, message),
    html(
      "div",
      { class: "columns narrow" },
      excerptPane(inputTitle, input),
      excerptPane(answerTitle, diff?.expected ?? answer, "AC"),
      excerptPane("Got", diff?.actual ?? output, "WA"),
    ),
    drawings(detail.drawings),
    transcript && pane("Exchange (> to the solution, < from it)", transcript),
    printed && pane("Printed", printed),
  ];
}

/**
 * @param {number} index The case's place in the problem.
 * @param {(index: number) => void} [open] Shows the same solution on another case.
 * @returns {Element[]}
 */
function inspect(problem, solution, index, open) {
  const run = solution.runs[index];
  const detail = run.detail ?? {};
  const { input, answer, explanation } = problem.case_details[index] ?? {};
  const cost = run.wall_ms > 0 && [
    run.call_ms !== null && `${millis(run.call_ms)} in the call`,
    `${millis(run.cpu_ms)} CPU in all`,
    kib(run.peak_kib),
    solution.time_limit_ms && `its limits are ${millis(solution.time_limit_ms)} and ${kib(solution.memory_limit_kib)}`,
  ];
  const smallest = solution.message ? undefined : problem.cases[solution.smallest];
  const toSmallest = { type: "button", click: () => open(solution.smallest) };
  const aboutSmallest =
    index === solution.smallest
      ? html("span", { class: "tag" }, "its smallest failure")
      : open && html("button", toSmallest, `Its smallest failure: ${smallest}`);
  const name = (text) => html("span", { class: "name" }, text);
  const heading = html(
    "div",
    { class: "row" },
    html("span", { class: `badge ${run.verdict}` }, run.verdict),
    html("h3", {}, name(labelOf(solution)), " on ", name(run.case), `: ${data.verdicts[run.verdict].meaning}`),
    smallest !== undefined && aboutSmallest,
    cost && html("span", { class: "soft" }, cost.filter(Boolean).join(" · ")),
  );
  return [
    heading,
    solution.message && pane("Why it did not run", solution.message),
    ...evidence(input, detail, { answer }),
    explanation && pane("How the problem explains this input", explanation, { note: ABOUT_EXPLANATION }),
  ].filter(Boolean);
}
