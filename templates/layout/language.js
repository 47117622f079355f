// Which language shows. This runs before the text is drawn, so that no other flashes up.
const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// `reading` is the language that shows when only one does: by choice (`alone`), or for want of room.
const view = { alone: false, reading: browserLanguage() };
const chosen = recall("sessionStorage", "view") ?? recall("localStorage", "view");
if (languages.includes(chosen?.reading)) Object.assign(view, chosen);

function browserLanguage() {
  const stem = (code) => code.toLowerCase().split("-")[0];
  const offered = navigator.languages.map((wanted) => languages.find((code) => stem(code) === stem(wanted)));
  return offered.find(Boolean) ?? languages[0];
}

// The address "#en-trust" names the language "en" and the part "trust".
function linked() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id"); // decodes, and never throws
  const language = languages.filter((code) => id.startsWith(`${code}-`)).sort().pop();
  return language && { language, part: id.slice(language.length + 1) };
}

function showView() {
  if (languages.length === 1) return;
  if (view.alone || !matchMedia(room).matches) root.dataset.only = view.reading;
  else delete root.dataset.only;
  root.lang = root.dataset.only ?? languages[0];
  remember("sessionStorage", "view", view);
}

// A link that is followed shows its own language. Reload and Back return to an address that has been
// seen, and marked in the history, and there the reader's later choice stands.
function arrive() {
  if (!history.state && linked()) view.reading = linked().language;
  history.replaceState("seen", "");
  showView();
}

arrive();
