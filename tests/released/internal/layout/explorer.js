// The slider for k and the picker of loadings. Every figure and word that they show is already in the page.
for (const slider of document.querySelectorAll(".slider")) {
  const steps = JSON.parse(slider.dataset.steps);
  const input = slider.querySelector("input");
  const chart = slider.closest("figure").querySelector("svg");
  const markers = steps[0].marks.map(() => {
    const marker = chart.appendChild(document.createElementNS(chart.namespaceURI, "circle"));
    marker.setAttribute("class", "marker");
    marker.setAttribute("r", 5);
    return marker;
  });
  const show = () => {
    const step = steps[input.value];
    step.marks.forEach(([x, y], i) => {
      markers[i].setAttribute("cx", x);
      markers[i].setAttribute("cy", y);
    });
    for (const field of slider.querySelectorAll("[data-show]")) field.textContent = step[field.dataset.show];
    input.setAttribute("aria-valuetext", `k = ${step.k}`);
  };
  input.addEventListener("input", show);
  show();
  slider.hidden = false;
}

for (const picker of document.querySelectorAll(".picker")) {
  const select = picker.querySelector("select");
  const show = () => {
    picker.querySelectorAll("table").forEach((table, i) => (table.hidden = i !== select.selectedIndex));
  };
  select.addEventListener("change", show);
  show();
  select.parentElement.hidden = false;
}
