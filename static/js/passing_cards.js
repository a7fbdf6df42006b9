// The running count drill: shows the cards one at a time, and then the question.
// trainer.css shows what belongs to each data-phase: ready, dealing, paused or done.

const drill = document.getElementById("running");
const button = document.getElementById("start");
const cards = [...drill.querySelectorAll(".passing-cards li")];
let shown = 0;
let timer;

function showNext() {
  cards[shown - 1]?.classList.remove("current");
  if (shown === cards.length) {
    drill.dataset.phase = "done";
    return document.getElementById("typed-count").focus();
  }
  const card = cards[shown++];
  card.classList.add("current");
  drill.querySelector(".progress rect").setAttribute("width", shown);
  // A new node each time, or a screen reader would skip the second of two equal cards.
  const name = card.querySelector(".card").getAttribute("aria-label");
  document.getElementById("card-name").replaceChildren(document.createTextNode(name));
  wait();
}

function wait() {
  timer = setTimeout(showNext, Number(drill.dataset.speed));
}

function pause() {
  clearTimeout(timer);
  drill.dataset.phase = "paused";
  button.textContent = button.dataset.resume;
}

button?.addEventListener("click", () => {
  if (drill.dataset.phase === "dealing") return pause();
  drill.dataset.phase = "dealing";
  button.textContent = button.dataset.pause;
  if (shown) wait();
  else showNext();
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden && drill.dataset.phase === "dealing") pause();
});
