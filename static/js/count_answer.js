// The field for a count: a phone's numeric keypad, and a button for the minus that it may lack.

const field = document.getElementById("typed-count");
const flip = document.getElementById("flip-sign");
const MINUS = /^\s*[-−–]/;

if (field) {
  field.inputMode = "decimal";
  // On a phone the keypad would cover the question.
  if (matchMedia("(hover: hover)").matches) field.focus({ preventScroll: true });
  flip.addEventListener("mousedown", (event) => event.preventDefault()); // The keypad stays open.
  flip.addEventListener("click", () => {
    const digits = field.value.replace(/^\s*[-−–+]/, "");
    field.value = MINUS.test(field.value) ? digits : `−${digits}`;
    field.focus();
  });
}
