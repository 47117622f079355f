// Shows only the variants whose code holds what is typed.
"use strict";
{
  const field = document.querySelector("#finder input");
  const sections = [...document.querySelectorAll("section")];

  const narrow = () => {
    const typed = field.value.toUpperCase().replace(/[\s-]/g, "");
    for (const section of sections) section.hidden = !section.id.includes(typed);
    document.querySelector("nav").hidden = typed !== "";
    document.querySelector("#none").hidden = sections.some((section) => !section.hidden);
  };

  document.querySelector("#finder").hidden = false;
  field.addEventListener("input", narrow);
  addEventListener("pageshow", narrow); // the browser restores the field when a student comes back
}
