// What a page remembers: "sessionStorage" lasts as long as the tab, and "localStorage" until the next visit.
// A browser may refuse both, and the page then only forgets.
function recall(store, name) {
  try {
    return JSON.parse(window[store].getItem(`pca-lesson ${name}`));
  } catch {
    return null;
  }
}

function remember(store, name, value) {
  try {
    window[store].setItem(`pca-lesson ${name}`, JSON.stringify(value));
  } catch {}
}
