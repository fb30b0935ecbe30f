"use strict";
// What the buttons do, and how the answer is shown.

const TOAST_SECONDS = { answer: 5, problem: 15 };

let toastTimer;

function toast(message, kind) {
  setText(byId("toast"), message);
  setTone(byId("toast"), kind === "problem" ? "bad" : undefined);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(byId("toast")), TOAST_SECONDS[kind] * 1000);
}

/** Runs a button's work, and ignores the button until that is over. */
async function perform(button, work) {
  if (button.hasAttribute("aria-busy") || !isAvailable(button)) return;
  button.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (hasKey()) toast(error.message, "problem");
  } finally {
    button.removeAttribute("aria-busy");
  }
}

async function act(route, parameters) {
  toast((await request("POST", route, parameters)).message, "answer");
  await refresh();
}

function confirmCancel(id, name) {
  const dialog = byId("confirm");
  fill(dialog, { id, name });
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

async function setCap(value) {
  await act("cap", { value });
  if (value === "reset" || value === byId("cap").valueAsNumber) byId("cap-form").reset();
}

function onClick(id, work) {
  byId(id).addEventListener("click", (event) => {
    // The second half of a double click on Pause would land on Resume.
    if (event.detail < 2) perform(byId(id), work);
  });
}

onClick("pause", () => act(latest.paused ? "resume" : "pause"));
onClick("retry-all", () => act("retry", { all: true }));
onClick("cap-reset", () => setCap("reset"));
onClick("try-now", () => refresh());
byId("confirm-yes").addEventListener("click", () => byId("confirm").close("yes"));
byId("confirm-no").addEventListener("click", () => byId("confirm").close());

byId("cap-form").addEventListener("submit", (event) => {
  event.preventDefault();
  perform(byId("cap-form").querySelector("button"), () => setCap(byId("cap").valueAsNumber));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  // By the second half of a double click, another customer's row may be under the pointer.
  if (!button || event.detail > 1) return;
  const { action } = button.dataset;
  const { customerId: id, name } = button.closest("[data-customer-id]").dataset;
  byId("customer").close();
  perform(button, async () => {
    if (action === "show") await showCustomer(id);
    else if (action !== "cancel" || (await confirmCancel(id, name))) await act(action, { id });
  });
});
