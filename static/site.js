// Every page works without this script. It shows times in the viewer's zone, counts down, and saves a click.
"use strict";

const day = { day: "numeric", month: "short", year: "numeric" };
const dayFormat = new Intl.DateTimeFormat("en-GB", day);
const momentFormat = new Intl.DateTimeFormat("en-GB", { ...day, hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

function timeLeft(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days > 0) return `${days} d ${hours} h`;
  if (hours > 0) return `${hours} h ${minutes} min`;
  return `${minutes} min ${seconds % 60} s`;
}

for (const element of document.querySelectorAll("time")) {
  const moment = new Date(element.dateTime);
  const local = ("day" in element.dataset ? dayFormat : momentFormat).format(moment);
  element.title = element.dateTime;
  element.textContent = local;
  if ("countdown" in element.dataset) {
    const tick = () => {
      const seconds = Math.floor((moment - Date.now()) / 1000);
      element.textContent = seconds > 0 ? `${local} (in\u00a0${timeLeft(seconds).replaceAll(" ", "\u00a0")})` : local;
      if (seconds > 0) setTimeout(tick, 1000);
    };
    tick();
  }
}

for (const field of document.querySelectorAll("input.copy")) {
  field.addEventListener("focus", () => field.select());
  if (!navigator.clipboard) continue; // it needs HTTPS
  const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet copier", textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => {
    navigator.clipboard.writeText(field.value).then(() => (button.textContent = "Copied"), () => field.focus());
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  field.closest("label").after(button);
}

// The second click of a double one would only cancel the answer to the first.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

// A page that is waiting for background work follows its own link.
const waiting = document.querySelector("[data-reload] a");
if (waiting) setTimeout(() => location.replace(waiting.href), 3000);
