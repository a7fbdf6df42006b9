// A changed preference takes effect at once: other scripts read it from <body>. HTMX saves the form.

const form = document.getElementById("preferences"); // A visitor has none.

form?.addEventListener("change", ({ target }) => {
  const { pace, sound, use_keys: keys } = form.elements;
  document.body.dataset.pace = pace.value;
  document.body.dataset.sound = sound.checked ? "on" : "off";
  document.body.dataset.keyboard = keys.checked ? "on" : "off";
  // A sample, by which to set the volume.
  if (target === sound) document.dispatchEvent(new CustomEvent("sound", { detail: "chips" }));
});
