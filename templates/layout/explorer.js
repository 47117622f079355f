// The things to play with. Every figure and word that they show is already in the page.
// Controls of one name move together across the languages, and the tab remembers them.
const controlsName = `controls ${location.pathname.replace(/[^/]*$/, "")}`;
const controls = recall("sessionStorage", controlsName) ?? {};
const followers = {};

function setControl(name, value, source) {
  controls[name] = value;
  remember("sessionStorage", controlsName, controls);
  for (const follow of followers[name]) follow(value, source);
}

function bindControl(name, start, follow) {
  (followers[name] ??= []).push(follow);
  follow(controls[name] ?? start);
}

for (const row of rows) {
  for (const cell of row.children) {
    all("details", cell).forEach((box, i) => {
      const name = `${row.dataset.place} ${i}`;
      bindControl(name, box.open, (open) => (box.open = open));
      box.addEventListener("toggle", () => setControl(name, box.open));
    });
  }
}

for (const picker of all(".picker")) {
  const select = picker.querySelector("select");
  bindControl("component", select.selectedIndex, (index) => {
    select.selectedIndex = Math.min(index, select.length - 1);
    all("table", picker).forEach((table, i) => (table.hidden = i !== select.selectedIndex));
  });
  select.addEventListener("change", () => setControl("component", select.selectedIndex));
  select.parentElement.hidden = false;
}

const dots = (points) => points.map(([x, y]) => `M${x} ${y}h0`).join("");

// What each slider draws at a step, as SVG paths by name, beyond those that the step holds.
const drawings = {
  k(step, { panel }) {
    all(".picture svg", panel.closest("figure")).forEach((chart, i) => {
      const marker = chart.querySelector(".marker") ?? chart.appendChild(document.createElementNS(chart.namespaceURI, "path"));
      marker.setAttribute("class", "marker");
      marker.setAttribute("d", step.marks[i].map(([x, y]) => `M${x} ${y}m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0`).join(""));
    });
  },
  line(step, { points, index }) {
    const [across, down] = [Math.cos((index * Math.PI) / 180), -Math.sin((index * Math.PI) / 180)];
    const along = (distance) => [distance * across, distance * down].map((value) => value.toFixed(1));
    const feet = points.map(([x, y]) => along(x * across + y * down));
    return {
      points: dots(points),
      line: `M${along(-900)} ${along(900)}`,
      handles: dots([along(-310), along(310)]),
      falls: points.map((point, i) => `M${point} ${feet[i]}`).join(""),
      feet: dots(feet),
      now: dots([[index, step.height]]),
    };
  },
  boundary(step, { points }) {
    const [zeros, ones] = ["0", "1"].map((label) => dots(points.filter((_, i) => step.labels[i] === label)));
    return { zeros, ones };
  },
};

// A drag on a picture turns its line about the centre; the slider's steps share out half a turn evenly.
// data-drag holds the line's angle at the first step, or "along" where the angle runs from left to right.
function turnByDragging(picture, input) {
  const count = Number(input.max) + 1;
  const along = picture.dataset.drag === "along";
  const start = (Number(picture.dataset.drag) * Math.PI) / 180;
  let before = null;
  const set = (index) => setControl(input.name, index, input);
  const fromCentre = ({ clientX, clientY }) => {
    const { x, y, width, height } = picture.getBoundingClientRect();
    return [clientX - x - width / 2, y + height / 2 - clientY];
  };
  const turn = (event) => {
    const [x, y] = fromCentre(event);
    const index = Math.round(count * (along ? x / picture.offsetWidth + 0.5 : (Math.atan2(y, x) - start) / Math.PI));
    set(along ? Math.max(0, Math.min(index, count - 1)) : (index + 2 * count) % count);
  };
  // A finger on the line holds it. Anywhere else, a finger that moves up or down scrolls the page.
  picture.addEventListener("touchstart", (event) => {
    const [x, y] = fromCentre(event.touches[0]);
    const angle = start + (input.valueAsNumber / count) * Math.PI;
    if (!along && Math.abs(x * Math.sin(angle) - y * Math.cos(angle)) < 22 && event.cancelable) event.preventDefault();
  });
  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    before = input.valueAsNumber;
    picture.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") turn(event);
  });
  picture.addEventListener("pointermove", (event) => before !== null && turn(event));
  picture.addEventListener("pointerup", (event) => {
    if (before === null) return;
    turn(event);
    before = null;
    input.focus({ preventScroll: true });
  });
  // The finger was scrolling the page.
  picture.addEventListener("pointercancel", () => {
    if (before !== null) set(before);
    before = null;
  });
}

for (const panel of all("[data-steps]")) {
  const { steps, usual, points } = JSON.parse(panel.dataset.steps);
  const input = panel.querySelector("input");
  bindControl(input.name, input.valueAsNumber, (value, source = input) => {
    input.value = value;
    const index = input.valueAsNumber;
    const step = { ...usual, ...steps[index], ...drawings[input.name](steps[index], { panel, points, index }) };
    // A screen reader hears only the language whose slider moved.
    for (const readout of all("[aria-live]", panel)) readout.setAttribute("aria-live", source === input ? "polite" : "off");
    for (const field of all("[data-show]", panel)) {
      if (field.textContent !== step[field.dataset.show]) field.textContent = step[field.dataset.show];
    }
    for (const path of all("[data-draw]", panel)) path.setAttribute("d", step[path.dataset.draw]);
    input.setAttribute("aria-valuetext", step.value);
  });
  input.addEventListener("input", () => setControl(input.name, input.valueAsNumber, input));
  for (const picture of all("[data-drag]", panel)) turnByDragging(picture, input);
  for (const button of all("button", panel)) {
    button.addEventListener("click", () => setControl(input.name, Number(button.value), input));
  }
  panel.hidden = false;
}
