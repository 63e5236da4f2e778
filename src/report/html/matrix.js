// Solutions by cases. Only one page of columns is in the document, however many cases there are.
/* global data, html, labelOf, grouped, inspect, fails, markOf, legend, overview */
/* exported Matrix */

const PAGE = 100;

/** A long name without its folders, since cases differ in how their names end. */
function shortened(name) {
  return name.length > 16 ? name.replace(/^.*\//, "…/") : name;
}

class Matrix {
  constructor(problem) {
    this.problem = problem;
    this.rows = problem.solutions;
    /** The indices of the cases that pass the filters. */
    this.shown = [...problem.cases.keys()];
    this.page = 0;
    this.search = html("input", {
      type: "search",
      placeholder: "Find a case",
      "aria-label": "Find a case",
      input: () => this.filter(),
    });
    this.failing = html("input", { type: "checkbox", change: () => this.filter() });
    this.range = html("span", { class: "soft" });
    this.turners = [["‹ Previous", -1], ["Next ›", 1]].map(([text, step]) =>
      html("button", { type: "button", click: () => this.turnTo(this.page + step) }, text),
    );
    this.overview = html("div");
    this.pager = html("div", { class: "row tools" }, this.turners, this.range);
    this.frame = html("div", {
      class: "scroll matrix-frame",
      click: (event) => this.onClick(event),
      keydown: (event) => this.onKey(event),
    });
    this.inspector = html("div", { class: "inspector stack", tabindex: -1 });
    const tools = [html("label", {}, this.failing, " Only cases that fail"), this.search];
    const heading = [html("h2", {}, "Results"), html("div", { class: "row tools" }, tools)];
    this.element = html(
      "section",
      { class: "stack", "aria-label": "Results" },
      html("div", { class: "row heading" }, heading),
      [this.overview, this.pager, this.frame, legend(this.rows), this.inspector],
    );
    this.select(...this.firstToShow());
    requestAnimationFrame(() => this.reveal());
    new ResizeObserver(() => this.pin()).observe(this.frame);
  }

  /** The failure that most needs looking at: a surprise, else a wrong answer, else any. */
  firstToShow() {
    const failing = this.rows.filter((row) => row.smallest !== null);
    const wrong = failing.find((row) => row.verdict === "WA");
    const row = failing.find((row) => !row.ok) ?? wrong ?? failing[0] ?? this.rows[0];
    return [this.rows.indexOf(row), row.smallest ?? 0];
  }

  /** Scrolls the frame, but not the page, until the selected cell shows. */
  reveal() {
    const [cell, frame] = [this.stop, this.frame].map((element) => element.getBoundingClientRect());
    const beyond = (edge) => (cell[edge] > frame[edge] ? cell[edge] - frame[edge] + 2 * cell.width : 0);
    this.frame.scrollBy(beyond("right"), beyond("bottom"));
  }

  filter() {
    const wanted = this.search.value.normalize().trim().toLowerCase();
    this.shown = [...this.problem.cases.keys()].filter(
      (index) =>
        this.problem.cases[index].toLowerCase().includes(wanted) &&
        (!this.failing.checked || this.rows.some((row) => fails(row.runs[index]))),
    );
    this.turnTo(0);
  }

  turnTo(page) {
    this.page = page;
    this.columns = this.shown.slice(page * PAGE, (page + 1) * PAGE);
    const last = page * PAGE + this.columns.length;
    const paged = this.shown.length > PAGE;
    this.pager.hidden = this.overview.hidden = !paged;
    this.range.textContent =
      `Cases ${grouped(page * PAGE + 1)}–${grouped(last)} of ${grouped(this.shown.length)}`;
    this.turners[0].disabled = page === 0;
    this.turners[1].disabled = last === this.shown.length;
    const choose = (place) => this.turnTo(Math.floor(place / PAGE));
    if (paged) this.overview.replaceChildren(overview(this.rows, this.shown, [page * PAGE, last], choose));
    this.frame.replaceChildren(last ? this.drawTable() : html("p", {}, "No case matches."));
    this.frame.scrollLeft = 0;
    this.pin();
    this.highlight();
  }

  /** Tells the style sheet how wide the two columns are that stay in view. */
  pin() {
    const [names, verdicts] = this.frame.querySelectorAll("th");
    if (!names) return;
    this.frame.style.setProperty("--names", `${names.offsetWidth - 1}px`);
    this.frame.style.setProperty("--pinned", `${names.offsetWidth + verdicts.offsetWidth}px`);
  }

  drawTable() {
    const { cases } = this.problem;
    this.headings = this.columns.map((index) =>
      html("th", { class: "case", scope: "col", title: cases[index] }, html("span", {}, shortened(cases[index]))),
    );
    this.cells = this.rows.map((row) =>
      this.columns.map((index) => {
        const { verdict, unexpected } = row.runs[index];
        const title = `${cases[index]}: ${data.verdicts[verdict].meaning}`;
        const kind = `cell ${verdict}${unexpected ? " unexpected" : ""}`;
        return html("td", { class: kind, title, "aria-label": title }, markOf(verdict));
      }),
    );
    this.names = this.rows.map((row) =>
      html("th", { class: "name", scope: "row", title: row.name }, labelOf(row)),
    );
    const body = this.rows.map((row, at) => {
      const passed = row.runs.filter((run) => run.verdict === "AC").length;
      const tone = !row.ok ? "WA" : row.sign === "✓" ? "AC" : "SKIPPED";
      const verdict = html("span", { class: `tone ${tone}` }, `${row.sign} ${row.verdict}`);
      return html(
        "tr",
        {},
        this.names[at],
        html("td", {}, verdict, html("span", { class: "remark soft" }, row.remark)),
        html("td", { class: "count" }, `${passed}/${cases.length}`),
        this.cells[at],
      );
    });
    const head = [["Solution"], ["Verdict"], ["Passed", "count"]].map(([text, kind]) =>
      html("th", { scope: "col", class: kind }, text),
    );
    return html(
      "table",
      { class: "matrix", role: "grid", "aria-label": "Solutions by cases" },
      html("thead", {}, html("tr", {}, head, this.headings)),
      html("tbody", {}, body),
    );
  }

  /** Marks the selected cell, and makes it the grid's one stop for the Tab key. */
  highlight() {
    for (const old of this.frame.querySelectorAll(".current, [tabindex]")) {
      old.classList.remove("current");
      old.removeAttribute("aria-selected");
      old.removeAttribute("tabindex");
    }
    if (!this.columns.length) return;
    const column = this.columns.indexOf(this.index);
    this.stop = this.cells[this.row][Math.max(column, 0)];
    this.stop.tabIndex = 0;
    if (column < 0) return;
    this.stop.setAttribute("aria-selected", "true");
    this.headings[column].classList.add("current");
    this.names[this.row].classList.add("current");
  }

  /** @param {number} row @param {number} index The case's place in the problem. */
  select(row, index) {
    Object.assign(this, { row, index });
    if (!this.shown.includes(index)) {
      this.search.value = "";
      this.failing.checked = false;
      this.filter();
    }
    if (this.columns?.includes(index)) this.highlight();
    else this.turnTo(Math.floor(this.shown.indexOf(index) / PAGE));
    this.inspector.replaceChildren(...inspect(this.problem, this.rows[row], index));
  }

  /** Selects a cell, and brings it and its details into view. */
  open(row, index) {
    this.select(row, index);
    this.stop.focus();
    this.inspector.scrollIntoView({ block: "nearest" });
  }

  /** The row and case index of the cell that an event came from. */
  placeOf(event) {
    const row = event.target.closest("tbody tr")?.sectionRowIndex;
    return [row, this.columns[this.cells[row]?.indexOf(event.target)]];
  }

  onClick(event) {
    const [row, index] = this.placeOf(event);
    if (row !== undefined) this.open(row, index ?? this.rows[row].smallest ?? this.index);
  }

  onKey(event) {
    const [row, index] = this.placeOf(event);
    if (index === undefined || event.altKey || event.metaKey) return;
    const move = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [0, -PAGE],
      PageDown: [0, PAGE],
      Home: [0, -Infinity],
      End: [0, Infinity],
    }[event.key];
    if (move) {
      const within = (at, list) => Math.max(0, Math.min(at, list.length - 1));
      const column = within(this.shown.indexOf(index) + move[1], this.shown);
      this.select(within(row + move[0], this.rows), this.shown[column]);
      this.stop.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.open(row, index);
    } else {
      return;
    }
    event.preventDefault();
  }
}
