// Fills the datalist of each `Suggesting` widget with rows of the form's dimension.
"use strict";

async function suggest({ target: box }) {
  if (!box.dataset?.suggest) return;
  const typed = box.value;
  const dimension = box.form.elements.dimension?.value ?? box.form.dataset.dimension;
  const reply = await fetch(`${box.dataset.suggest}?${new URLSearchParams({ dimension, q: typed })}`);
  // A redirect leads to the login page.
  if (!reply.ok || reply.redirected) return;
  const { results } = await reply.json();
  if (box.value === typed) {
    box.list.replaceChildren(...results.map(({ id, label }) => new Option(label, id)));
  }
}

document.addEventListener("focusin", suggest);
document.addEventListener("input", suggest);
