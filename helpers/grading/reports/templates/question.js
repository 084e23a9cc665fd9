// Keeps what a marker types in the browser, and saves it as a CSV file for `fairlab marks`.
"use strict";
const {name, most} = document.querySelector("main").dataset;
const rows = [...document.querySelectorAll("section[data-code]")].map((section) => ({
  code: section.dataset.code,
  mark: section.querySelector(".boxes input"),
  ticks: [...section.querySelectorAll("[type=checkbox]")],
  used: section.querySelector("select"),
  comment: section.querySelector("textarea"),
}));
const button = document.querySelector("button");
const typed = () => JSON.stringify(rows.map((row) => [row.mark.value, row.comment.value]));
let saved = draft("saved") ?? typed();
// The file's name tells two people who mark one sheet apart from one who saves it twice.
const browser = draft("browser") ?? Math.random().toString(36).slice(2, 6);
draft("browser", browser);

function draft(code, typed) {
  // The first row's code tells this sheet from a later one with the same name.
  const key = `fairlab ${name} ${code === "saved" ? `saved ${rows[0].code}` : code}`;
  try {
    if (typed) localStorage.setItem(key, JSON.stringify(typed));
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // A browser may keep nothing for a local file.
  }
}

function show() {
  for (const {mark} of rows) {
    const text = mark.value.trim();
    const fits = /^\d*[.,]?\d+$/.test(text) && Number(text.replace(",", ".")) <= Number(most);
    mark.setCustomValidity(!text || fits ? "" : `Type a number from 0 to ${most}.`);
  }
  const done = rows.filter(({mark}) => mark.value.trim() && mark.validity.valid).length;
  const isSaved = typed() === saved;
  const next = isSaved ? "Enter goes to the next answer." : "Not saved yet. Save, and send back the file.";
  button.classList.toggle("unsaved", !isSaved);
  document.title = `${isSaved ? "" : "● "}${name}`;
  document.querySelector("[role=status]").textContent = `${done} of ${rows.length} marked. ${next}`;
}

function save() {
  if (!rows.every(({mark}) => mark.reportValidity())) return;
  // A spreadsheet would run a comment that starts with one of these.
  const cell = (text) => `"${text.replace(/^\s*(?=[=+@-])/, "'").replaceAll('"', '""')}"`;
  const lines = rows.map((row) => [row.code, row.mark.value, most, row.comment.value].map(cell));
  const text = ["\uFEFFCode,Mark,Out of,Comment", ...lines, ""].join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], {type: "text/csv"}));
  link.download = `${name}-${browser}.csv`;
  link.click();
  draft("saved", (saved = typed()));
  show();
}

function offerComments() {
  const lines = new Set(rows.flatMap(({comment}) => comment.value.split("\n")).filter((line) => line.trim()));
  for (const {used} of rows) {
    used.replaceChildren(...["Add a comment that you have used…", ...lines].map((line) => new Option(line, line)));
    used.hidden = !lines.size;
  }
}

rows.forEach((row, place) => {
  const [mark, comment, ticks = []] = draft(row.code) ?? ["", row.comment.value];
  [row.mark.value, row.comment.value] = [mark, comment];
  row.ticks.forEach((tick, number) => (tick.checked = ticks[number]));
  row.mark.closest("section").addEventListener("input", ({target}) => {
    if (row.ticks.includes(target)) {
      const sum = row.ticks.reduce((total, tick) => total + tick.checked * tick.value, 0);
      row.mark.value = Math.min(Number(sum.toFixed(2)), most);
    } else if (target === row.used) {
      row.comment.value = `${row.comment.value}\n${row.used.value}`.trim();
      row.used.selectedIndex = 0;
    }
    draft(row.code, [row.mark.value, row.comment.value, row.ticks.map((tick) => tick.checked)]);
    show();
  });
  row.comment.addEventListener("change", offerComments);
  row.mark.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !row.mark.reportValidity()) return;
    event.preventDefault();
    const next = rows[place + 1]?.mark;
    next?.closest("section").scrollIntoView();
    (next ?? button).focus({preventScroll: true});
  });
});
button.addEventListener("click", save);
addEventListener("beforeunload", (event) => typed() === saved || event.preventDefault());
offerComments();
show();
