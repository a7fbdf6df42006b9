// Ignores the second half of a double Enter, which would skip the verdict on the page that follows.
// It is no module, since it must listen before the browser focuses "Next question".
"use strict";

{
  const DOUBLE_PRESS_MS = 600; // A page's clock starts at the first press, which began to load it.
  document.addEventListener("keydown", (event) => {
    const again = event.repeat || event.timeStamp < DOUBLE_PRESS_MS;
    if (event.key === "Enter" && again) event.preventDefault();
  });
}
