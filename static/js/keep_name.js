// The front page: a tap on one of the five places sends a newly typed name along, so it is kept.
const form = document.getElementById("sign-up");
const field = form.querySelector("[name=name]");

document.querySelector("[data-places]").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  // A name that the server has refused is the field's default, and does not hold the visitor here.
  const typed = field?.value.trim() && field.value !== field.defaultValue;
  if (!link || !typed || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  form.querySelector("input[name=next]").value = link.pathname;
  form.requestSubmit();
});
