// Starts the report, and keeps the list of points, the address and the point's parts in step.
"use strict";

const spoken = element("p", "spoken");
spoken.id = "spoken";
spoken.ariaLive = "polite";
document.body.append(spoken);

const featured = Number(byId("point").querySelector("[selected]").value);
const detailOf = (point) => report.details.find((detail) => detail.point === point);

/** The address holds the chosen point, so that Back, a reload and a link all come back to it. */
function showChosenPoint() {
  const detail = detailOf(Number(location.hash.match(/^#point-(\d+)$/)?.[1])) ?? detailOf(featured);
  byId("point").value = detail.point;
  document.querySelectorAll("[data-point]").forEach((part) => (part.hidden = Number(part.dataset.point) !== detail.point));
  drawDetail(detail);
}

/** Chooses a point, and tells whether the page holds its detail. */
function choosePoint(point) {
  if (!detailOf(point)) return false;
  history.replaceState(null, "", "#point-" + point);
  showChosenPoint();
  return true;
}

const drawSweep = report.sweep ? setUpSweep(report.sweep) : () => {};

function drawAll() {
  drawSweep();
  showChosenPoint();
}

byId("point").onchange = ({ target }) => choosePoint(Number(target.value));
addEventListener("hashchange", showChosenPoint);
// A browser may restore the list by itself when the user comes back, after the scripts have run.
addEventListener("pageshow", () => (byId("point").value = document.querySelector("[data-point]:not([hidden])").dataset.point));
matchMedia("(prefers-color-scheme: dark)").onchange = drawAll;
drawAll();
