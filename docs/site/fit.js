// Nothing may be cut off at the edge of the screen. What is too wide shrinks a little. If that is not
// enough, printed text wraps, and a table puts each row's values under one another.
const SMALLEST = { formula: 0.65, text: 0.8 };

// Whether the element fits, after it has shrunk no further than `smallest` of its size.
function shrinks(element, smallest, isTooWide) {
  element.style.fontSize = "";
  const size = parseFloat(getComputedStyle(element).fontSize);
  for (let scale = 0.95; scale > smallest - 0.01 && isTooWide(); scale -= 0.05) {
    element.style.fontSize = `${size * scale}px`;
  }
  return !isTooWide();
}

const overflows = (element) => () => element.scrollWidth > element.clientWidth;

function fitPrinted(printed) {
  printed.style.whiteSpace = "pre";
  if (!shrinks(printed, SMALLEST.text, overflows(printed))) {
    printed.style.whiteSpace = printed.style.fontSize = "";
  }
}

function fitTable(table) {
  table.classList.remove("stacked");
  if (!shrinks(table, SMALLEST.text, overflows(table.parentElement))) {
    table.style.fontSize = "";
    labelCells(table);
    table.classList.add("stacked");
  }
}

// Give each cell the headings above it, from where the cells lie while the table is still a grid.
function labelCells(table) {
  const headings = [...(table.tHead?.querySelectorAll("th") ?? [])];
  const edges = new Map(headings.map((heading) => [heading, heading.getBoundingClientRect()]));
  for (const cell of table.querySelectorAll("tbody :is(th, td)")) {
    const { left, width } = cell.getBoundingClientRect();
    const middle = left + width / 2;
    const above = headings.filter((h) => edges.get(h).left < middle && middle < edges.get(h).right);
    const names = above.map((heading) => heading.textContent.trim()).filter(Boolean);
    // Above a row's name, pandas puts the name of the columns first, and that of the rows last.
    cell.dataset.label = (cell.matches("th") ? names.slice(-1) : names).join(", ");
  }
}

function fit(part) {
  const shown = (selector) => [...part.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  for (const formula of shown(".formula")) shrinks(formula, SMALLEST.formula, overflows(formula));
  shown(".cell_output pre").forEach(fitPrinted);
  shown(":is(.table-wrapper, .cell_output, .self-test) table").forEach(fitTable);
}

addEventListener("load", async () => {
  await document.fonts.ready;
  const article = document.querySelector("article");
  let width;
  new ResizeObserver(() => {
    if (width !== (width = article.clientWidth)) fit(article);
  }).observe(article);
  article.addEventListener("toggle", (event) => fit(event.target), true);
});
