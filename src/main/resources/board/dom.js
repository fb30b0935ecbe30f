"use strict";
// Changing the page in place. Data enters it as text nodes and attributes only, never as markup.

const byId = (id) => document.getElementById(id);

/** Leaves equal text alone, so that a selection survives and a screen reader does not repeat it. */
function setText(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/** Sets the text, and hides the element when there is none. */
function showText(element, text = "") {
  setText(element, text);
  element.hidden = !text;
}

/** Gives each element marked data-text="x" the value of texts.x. */
function fill(root, texts) {
  for (const element of root.querySelectorAll("[data-text]")) {
    setText(element, texts[element.dataset.text]);
  }
}

function setTone(element, tone) {
  for (const each of ["info", "good", "warn", "bad"]) element.classList.toggle(each, each === tone);
}

/** Unlike a disabled button, this one keeps the focus. */
function setAvailable(button, available) {
  button.setAttribute("aria-disabled", !available);
}

const isAvailable = (button) => button.getAttribute("aria-disabled") !== "true";
const nameOf = (customer) => customer.name || customer.customerId;

/**
 * Makes the list hold one element for each of the rows: {key, template, draw(element)}. An element
 * lives as long as its key does, so a refresh takes neither the focus nor a half-made click.
 */
function syncList(list, rows) {
  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  const keys = new Set(rows.map((row) => row.key));
  const kept = new Map();
  for (const element of [...list.children]) {
    if (keys.has(element.dataset.key) && !kept.has(element.dataset.key)) kept.set(element.dataset.key, element);
    else element.remove();
  }
  rows.forEach(({ key, template, draw }, index) => {
    const element = kept.get(key) ?? byId(template).content.firstElementChild.cloneNode(true);
    kept.delete(key);
    element.dataset.key = key;
    draw(element);
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
  if (focused && focused !== document.activeElement) {
    // Not the next row's button: a second Enter would act on a customer whom nobody chose.
    const heading = list.closest("section").querySelector("h2");
    (focused.isConnected ? focused : heading).focus({ preventScroll: true });
  }
}

/** Fills a row about one customer, and tells its buttons whom they act on. */
function fillCustomer(row, customer, texts) {
  const name = nameOf(customer);
  Object.assign(row.dataset, { customerId: customer.customerId, name });
  fill(row, { name, id: customer.customerId, ...texts });
  row.querySelector(".name").title = `${name} (${customer.customerId})`;
  for (const button of row.querySelectorAll("button:not(.name)")) {
    button.setAttribute("aria-label", `${button.textContent}: ${name}`);
  }
}
