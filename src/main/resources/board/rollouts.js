"use strict";
// How far each rollout of the last week has come.

const WEEK_SECONDS = 7 * 86400;

function drawRollouts({ rollouts = [], nowUtc }) {
  const shown = rollouts.filter((rollout) => secondsBetween(rollout.updatedUtc, nowUtc) < WEEK_SECONDS);
  syncList(byId("rolling"), shown.map((rollout) => ({
    key: rollout.id,
    template: "rollout-row",
    draw: (row) => drawRollout(row, rollout),
  })), (row) => setAvailable(row.querySelector("button"), false));
  byId("rollouts").hidden = !byId("rolling").children.length;
}

function drawRollout(row, { template, state, queued, done, failed, skipped, notReached, reason }) {
  const counts = [`${count(done)} of ${count(queued)} sites done`, failed && `${count(failed)} failed`,
    notReached ? `${count(notReached)} not reached` : skipped && `${count(skipped)} skipped`]
    .filter(Boolean).join(", ");
  Object.assign(row.dataset, { id: template, name: template });
  fill(row, { template, state, counts: counts + (reason ? `. It stopped because ${reason}` : "") });
  setTone(row, state === "stopped" || failed ? "bad" : state === "finished" ? "good" : "info");
  Object.assign(row.querySelector("progress"), { max: queued || 1, value: done + failed + skipped, ariaLabel: `Rollout of ${template}` });
  Object.assign(row.querySelector("button"), { hidden: state !== "running", ariaLabel: `Stop the rollout of ${template}` });
}
