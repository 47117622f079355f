// The reader's place, as a row and how far into it. Rows hold every language, so a place suits them all.
const rows = all("[data-place]");
const toolbar = document.querySelector(".toolbar");

// A row that opens a section starts at its heading, whose margin differs between the layouts.
function boxOf(row) {
  const { top, bottom } = row.getBoundingClientRect();
  const start = all("h2", row).find((heading) => heading.offsetParent)?.getBoundingClientRect().top ?? top;
  return { top: start, height: bottom - start };
}

function findPlace() {
  const line = toolbar.offsetHeight;
  const row = rows.find((item) => item.getBoundingClientRect().bottom > line);
  if (!row || scrollY === 0) return null;
  const { top, height } = boxOf(row);
  return { row: row.dataset.place, below: Math.max(top - line, 0), into: Math.max(line - top, 0) / height };
}

const sectionOf = (row) => row.split("/")[0];

function returnTo(place) {
  if (!place) return;
  // An edit may have taken the row away.
  const row = rows.findLast(({ dataset }) => dataset.place === place.row)
    ?? rows.findLast(({ dataset }) => sectionOf(dataset.place) === sectionOf(place.row));
  if (!row) return;
  const { top, height } = boxOf(row);
  scrollBy(0, top + place.into * height - place.below - toolbar.offsetHeight);
}

// The section being read: one whose heading is in view, or else the one at the top of the window.
function findSection() {
  if (scrollY === 0) return null;
  const atEnd = scrollY + innerHeight >= root.scrollHeight - 1;
  const opening = rows.filter((row) => {
    const { top } = boxOf(row);
    return row.dataset.place.endsWith("/0") && top >= 0 && top < innerHeight * (atEnd ? 1 : 0.55);
  });
  const names = opening.map((row) => sectionOf(row.dataset.place));
  if (names.includes(linked()?.part)) return linked().part;
  return names[0] ?? sectionOf(findPlace()?.row ?? rows.at(-1).dataset.place);
}

// A browser restores a distance from the top, which an edit or a preview's error page makes wrong.
const placeName = `place ${location.pathname}`;
addEventListener("pagehide", () => remember("sessionStorage", placeName, findPlace()));
addEventListener("load", async () => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "reload") return;
  await document.fonts.ready;
  requestAnimationFrame(() => returnTo(recall("sessionStorage", placeName)));
});

const contents = document.getElementById("contents");
contents.addEventListener("click", (event) => event.target.closest("a") && contents.togglePopover(false));
