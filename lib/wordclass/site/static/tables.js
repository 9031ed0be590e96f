// Put each table in a box that scrolls sideways, and keep its title and its row labels in view.

const ROOM = 100; // pixels that the row labels must leave for the other columns
const SENTENCE = 60; // characters

function enclose(table) {
  const box = document.createElement("div");
  box.className = "table-box";
  box.tabIndex = 0; // so that the arrow keys can scroll it
  table.replaceWith(box);
  box.append(table);
  if (table.caption) {
    const title = document.createElement("p");
    title.className = "table-title";
    title.textContent = table.caption.textContent;
    table.setAttribute("aria-label", title.textContent);
    table.deleteCaption();
    box.before(title);
  }
}

// The labels are a row's header cells or, if it has none, its first cell.
function markLabels(table) {
  const first = table.tBodies[0]?.rows[0];
  const columns = first?.querySelectorAll("th").length || 1;
  table.style.setProperty("--label-columns", columns);
  for (const row of table.rows) {
    let labels = [...row.querySelectorAll("th")];
    if (row.parentElement === table.tHead || !labels.length) {
      labels = [...row.cells].slice(0, columns);
    }
    labels.forEach((cell) => cell.classList.add("row-label"));
  }
}

// A column of words is set to the left. Columns are counted from the end, because a label that
// spans several rows shortens the start of the others.
function markWords(table) {
  const width = table.tBodies[0]?.rows[0]?.querySelectorAll("td").length;
  for (let place = 1; place <= width; place++) {
    const column = [...table.rows].map((row) => [...row.cells].at(-place)).filter(Boolean);
    const texts = column.filter((cell) => cell.tagName === "TD").map((cell) => cell.textContent);
    if (texts.some((text) => /^\p{L}/u.test(text))) {
      column.forEach((cell) => cell.classList.add("words"));
    }
    if (texts.some((text) => text.length > SENTENCE)) {
      column.forEach((cell) => cell.classList.add("sentences"));
    }
  }
}

// Each label stays where it is before any scrolling, so that two of them never overlap.
function pinLabels(table) {
  const labels = [...table.querySelectorAll(".row-label")];
  labels.forEach((cell) => (cell.style.left = ""));
  table.classList.remove("crowded");
  const edge = table.getBoundingClientRect().left;
  const end = Math.max(...labels.map((cell) => cell.getBoundingClientRect().right));
  table.classList.toggle("crowded", end - edge > table.parentElement.clientWidth - ROOM);
  const offsets = labels.map((cell) => cell.getBoundingClientRect().left - edge);
  labels.forEach((cell, index) => (cell.style.left = `${offsets[index]}px`));
}

// A table or a formula that is cut off may look complete, so a line above it says that it is not.
function addHint(box) {
  const hint = document.createElement("p");
  hint.className = "scroll-hint";
  hint.textContent = "Scroll sideways to see the rest →";
  hint.hidden = true;
  box.before(hint);
  const observer = new ResizeObserver(() => (hint.hidden = box.scrollWidth <= box.clientWidth + 1));
  observer.observe(box);
  observer.observe(box.firstElementChild);
}

for (const table of document.querySelectorAll("article table")) {
  table.classList.remove("dataframe"); // the theme has a second style for the tables of pandas
  enclose(table);
  markLabels(table);
  markWords(table);
  new ResizeObserver(() => pinLabels(table)).observe(table.parentElement);
}
document.querySelectorAll(".table-box, .formula").forEach(addHint);
