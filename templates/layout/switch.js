// The language switch. On a page of several languages it works in place; elsewhere its links keep the section.
const switches = all(".languages a");
const titles = Object.fromEntries(all("header .cell").map((cell) => [cell.lang, cell.querySelector("h1").textContent]));
let lastPlace = null;

function markView() {
  if (languages.length === 1) return;
  const only = root.dataset.only;
  document.title = only ? titles[only] : Object.values(titles).join(" · ");
  for (const link of switches) link.setAttribute("aria-current", link.hreflang === (only ?? ""));
}

function pointLinks() {
  const section = findSection();
  for (const link of switches) {
    const page = link.getAttribute("href").split("#")[0];
    link.setAttribute("href", section ? `${page}#${link.hreflang || view.reading}-${section}` : page);
  }
}

function nameInAddress(part) {
  history.replaceState("seen", "", part ? `#${view.reading}-${part}` : location.href.split("#")[0]);
}

function changeView(place) {
  showView();
  markView();
  returnTo(place);
}

for (const link of switches) {
  link.addEventListener("click", (event) => {
    pointLinks();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const choice = { alone: Boolean(link.hreflang), reading: link.hreflang || view.reading };
    for (const store of ["sessionStorage", "localStorage"]) remember(store, "view", choice);
    if (languages.length === 1 && link.hreflang !== root.lang) return;
    event.preventDefault();
    const section = findSection();
    Object.assign(view, choice);
    changeView(findPlace());
    nameInAddress(section);
  });
}

// Side by side, the column last touched is the one being read.
for (const type of ["pointerdown", "wheel", "focusin"]) {
  const note = ({ target }) => (view.reading = target.closest?.(".cell")?.lang ?? view.reading);
  addEventListener(type, note, { passive: true });
}

addEventListener("scroll", () => {
  lastPlace = findPlace();
  pointLinks();
});

// A phone also resizes as its address bar slides away, which changes only the height.
let lastWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== lastWidth) changeView(lastPlace);
  lastWidth = innerWidth;
});

addEventListener("hashchange", () => {
  const before = root.dataset.only;
  arrive();
  markView();
  const link = linked();
  if (link && root.dataset.only && (root.dataset.only !== before || link.language !== before)) {
    nameInAddress(link.part);
    document.getElementById(`${view.reading}-${link.part}`)?.scrollIntoView();
  }
});

markView();
