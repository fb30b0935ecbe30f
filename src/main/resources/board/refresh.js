"use strict";
// The loop: read, draw, wait. This script comes last, and starts the board.

const REFRESH_SECONDS = 2;
const RETRY_SECONDS = 5;

/** The last status that the app gave, and why there is no newer one. */
let latest;
let trouble;

let refreshTimer;
let lastRefresh = Promise.resolve();
let refreshQueued = false;

/** Resolves once the board shows a reading begun after this call. Calls that pile up share one. */
function refresh() {
  if (!refreshQueued) {
    refreshQueued = true;
    lastRefresh = lastRefresh.then(readAndDraw).catch(reportError);
  }
  return lastRefresh;
}

async function readAndDraw() {
  refreshQueued = false;
  clearTimeout(refreshTimer);
  if (document.hidden || !hasKey()) return;
  try {
    const status = await request("GET", "status");
    if (hasLine(status)) await loadLine();
    latest = status;
    trouble = undefined;
  } catch (error) {
    trouble = hasKey() ? error.message : undefined;
  }
  refreshTimer = setTimeout(refresh, (trouble ? RETRY_SECONDS : REFRESH_SECONDS) * 1000);
  draw();
}

function draw() {
  const readAt = latest && clock(latest.nowUtc, Date.now(), { seconds: true });
  byId("board").hidden = !latest;
  byId("board").classList.toggle("stale", !!trouble);
  if (latest) {
    for (const part of [drawSummary, drawMatches, drawSlots, drawLine, drawFailures, drawTimeline]) part(latest);
    setText(byId("updated"), `Updated at ${readAt}`);
  }
  byId("trouble").hidden = !trouble;
  setText(byId("trouble-cause"), trouble);
  setText(byId("trouble-age"), `${latest ? `This is the board as it was at ${readAt}. ` : ""}Trying again every ${RETRY_SECONDS} seconds.`);
  if (trouble) showState(latest ? "Stale" : "No data", "bad");
  else if (latest) showState(...stateOf(latest));
}

document.addEventListener("visibilitychange", refresh);
showLock();
refresh();
