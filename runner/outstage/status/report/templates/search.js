// Shows the workspaces whose name or ID holds the text in the search box.
const LIMIT = 50;
const section = document.getElementById("workspaces");
const box = section.querySelector("input");
const tally = section.querySelector("output");

// A client ID such as 7f-3a and its workspace ID 7f_3a find each other.
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "_");

const workspaces = Array.from(section.querySelectorAll(".workspace"), (element) => ({
  element,
  names: Array.from(element.querySelectorAll("summary bdi"), (name) => plain(name.textContent)),
}));

function search() {
  const sought = plain(box.value.trim());
  const matches = sought ? workspaces.filter(({ names }) => names.some((name) => name.includes(sought))) : [];
  // Else the limit could hide w1 behind w10 to w199.
  matches.sort((a, b) => b.names.includes(sought) - a.names.includes(sought));

  for (const element of section.querySelectorAll(".found")) {
    element.classList.remove("found");
    element.open = false;
  }
  for (const { element } of matches.slice(0, LIMIT)) {
    element.classList.add("found");
    element.open = matches.length === 1;
    element.closest(".segment").classList.add("found");
    const fold = element.closest(".fold");
    if (fold) {
      fold.classList.add("found");
      fold.open = true;
    }
  }
  section.classList.toggle("searching", sought !== "");
  const shown = matches.length > LIMIT ? `, ${LIMIT} shown` : "";
  tally.value = sought ? `${matches.length.toLocaleString("en")} found${shown}` : "";
}

box.addEventListener("input", search);
box.hidden = false;
