"use strict";
// Typing filters what is shown. Enter asks the app for that exact ID, shown or not.

const query = () => byId("query").value.trim();

/** Without case or accents, so that "muller" finds "Müller". */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function matchesQuery({ customerId, name = "" }) {
  return [customerId, name].some((text) => folded(text).includes(folded(query())));
}

function drawMatches({ builds = [], failures = [], recent = [] }) {
  const shown = [...builds, ...linePage.waiters, ...failures, ...recent];
  const { size } = new Set(shown.filter(matchesQuery).map((customer) => customer.customerId));
  const found = `${size || "No"} ${size > 1 ? "customers on the board match" : "customer on the board matches"}.`;
  showText(byId("matches"), query() && `${found} To find anyone else, type the whole ID and press Enter.`);
}

byId("query").addEventListener("input", () => draw());

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  if (query()) perform(byId("search").querySelector("button"), () => showCustomer(query()));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, dialog")) {
    event.preventDefault();
    byId("query").select();
    byId("query").focus();
  }
});
