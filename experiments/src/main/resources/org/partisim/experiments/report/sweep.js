// The charts of a sweep: each figure against the swept value.
"use strict";

function dropDown(caption, names, selected, onChange) {
  const select = element("select", "", ...names.map((name) => element("option", "", name)));
  select.autocomplete = "off";
  select.selectedIndex = selected;
  select.onchange = () => onChange(select.selectedIndex);
  return element("label", "", caption, select);
}

function sweepChart(sweep, panel, curves) {
  const { axis } = sweep;
  const numeric = axis.positions.length > 0;
  const halfWidth = (row) => panel.intervals[row] ?? 0;
  const unsettledPoints = new Set(panel.unsettled);
  const unsettled = (row) => unsettledPoints.has(sweep.points[row]);
  const rows = curves.flatMap((curve) => curve.rows).filter((row) => panel.means[row] !== null);
  const reach = rows.flatMap((row) => [panel.means[row], panel.means[row] + halfWidth(row)]).concat(panel.goals);
  const lowest = reach.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), Infinity);
  const floor = panel.log && rows.length ? 10 ** Math.floor(Math.log10(lowest)) : 0;
  const interval = (row) => [Math.max(floor, panel.means[row] - halfWidth(row)), panel.means[row] + halfWidth(row)];
  const values = valueAxis(panel.log && rows.length ? { type: "log", min: floor } : { min: 0 });
  const goals = panel.goals.map((limit) => ({
    [numeric ? "yAxis" : "xAxis"]: limit,
    label: { position: numeric ? "insideStartTop" : "start", formatter: () => "goal " + withUnit(limit, panel.unit) },
  }));
  // An unseen point at each goal keeps its line within the axis.
  const anchors = panel.goals.map((limit) => (numeric ? [axis.positions[0], limit] : [limit, 0]));
  const option = (numeric ? sweepLines : sweepBars)({ axis, panel, curves, values, goals, interval, halfWidth, unsettled });
  option.series.push({ type: "scatter", data: anchors, symbolSize: 0, silent: true, tooltip: { show: false } });
  option.tooltip = {
    formatter(items) {
      const shown = items.filter((item) => item.data?.row !== undefined && panel.means[item.data.row] !== null);
      if (!shown.length) return "";
      return tip(axis.phrases[axis.levels[shown[0].data.row]], shown.map(({ seriesName, data: { row } }) => {
        const { color } = option.series.find((series) => series.name === seriesName) ?? option.series[0];
        const spread = halfWidth(row) ? " \u00b1 " + withUnit(halfWidth(row), panel.unit) : "";
        const verdict = sweep.verdicts[row] ? ` (${sweep.verdicts[row]})` : "";
        return [color, (curves.length > 1 ? seriesName + ": " : "") + withUnit(panel.means[row], panel.unit) + spread + verdict];
      }));
    },
  };
  const onPick = (data, scroll) => {
    if (choosePoint(sweep.points[data?.row]) && scroll) byId("detail").scrollIntoView({ behavior: "smooth" });
  };
  return { title: panel.title, note: panel.note, option, onPick };
}

function sweepLines({ axis, panel, curves, values, goals, interval, halfWidth, unsettled }) {
  const x = (row) => axis.positions[axis.levels[row]];
  const [min, max] = [axis.positions[0], axis.positions.at(-1)];
  const lines = curves.map((curve) => ({
    type: "line",
    name: curve.name,
    color: colour("curve-" + curve.style.colour),
    lineStyle: { width: curve.style.width, type: curve.style.dashes.length ? curve.style.dashes : "solid" },
    showSymbol: curve.rows.length <= 60 || curve.rows.some(unsettled),
    symbol: curve.style.marker,
    symbolSize: curve.style.marker_size + 1,
    emphasis: { lineStyle: { width: curve.style.width } },
    data: curve.rows.map((row) => ({
      row,
      value: [x(row), panel.means[row]],
      itemStyle: unsettled(row) ? { color: colour("paper"), borderColor: colour("curve-" + curve.style.colour), borderWidth: 1.5 } : undefined,
    })),
  }));
  const intervals = curves.map((curve) => ({
    type: "line",
    owner: curve.name,
    color: colour("curve-" + curve.style.colour),
    lineStyle: { width: 1 },
    showSymbol: false,
    symbol: "none",
    silent: true,
    data: curve.rows.filter(halfWidth).flatMap((row) => [...interval(row), null].map((y) => [x(row), y])),
  }));
  const from = panel.extrapolated;
  const caption = { position: "insideTopRight", offset: [4, -18] };
  const shaded = from === null ? [] : [[{ name: "extrapolated", xAxis: from, label: caption }, { xAxis: max }]];
  return {
    xAxis: valueAxis({
      type: axis.log ? "log" : "value",
      name: axis.title + (axis.log ? ", log scale" : ""),
      min,
      max,
      minInterval: axis.positions.every(Number.isInteger) && !axis.log ? 1 : 0,
      splitNumber: 5,
      splitLine: { show: false },
      axisLine: { show: true, onZero: false, lineStyle: { color: colour("muted") } },
      axisTick: { show: true },
    }),
    yAxis: values,
    series: [...lines, ...intervals, marks(shaded, goals)],
  };
}

function sweepBars({ axis, panel, curves, values, goals, interval, halfWidth, unsettled }) {
  const bars = curves.map((curve, i) => ({
    type: "bar",
    name: curve.name,
    color: colour("curve-" + i),
    barMaxWidth: 26,
    barGap: "8%",
    data: curve.rows.map((row) => ({
      row,
      value: [panel.means[row], axis.levels[row]],
      itemStyle: { opacity: unsettled(row) ? 0.35 : 1 },
    })),
    // A marker line on a bar series follows that series' bar within its group.
    markLine: {
      silent: true,
      symbol: "none",
      lineStyle: { color: colour("ink"), width: 1, type: "solid" },
      data: curve.rows.filter(halfWidth).map((row) => interval(row).map((x) => ({ coord: [x, axis.levels[row]] }))),
    },
  }));
  const ends = curves.flatMap((curve) => curve.rows.filter(halfWidth)).map((row) => [interval(row)[1], 0]);
  return {
    grid: { left: 6, right: 22, top: 22, bottom: 6, containLabel: true },
    xAxis: values,
    yAxis: categoryAxis(axis.ticks),
    series: [...bars, { type: "scatter", data: ends, symbolSize: 0, silent: true }, marks([], goals)],
  };
}

/** Sets up the sweep's controls, and returns the function that draws its charts. */
function setUpSweep(sweep) {
  const rowOf = new Map(sweep.points.map((point, row) => [point, row]));
  const chosen = sweep.fixed.map((dimension) => dimension.featured);
  const headlines = sweep.panels.slice(0, sweep.headlines);
  const more = sweep.panels.slice(sweep.headlines);
  const added = new Set();
  const hidden = new Set();

  function draw() {
    const curves = sweep.curves.map((curve) => ({
      ...curve,
      rows: curve.points
        .map((point) => rowOf.get(point))
        .filter((row) => sweep.fixed.every((dimension, i) => dimension.levels[row] === chosen[i]))
        .sort((a, b) => sweep.axis.levels[a] - sweep.axis.levels[b]),
    }));
    const remove = (panel) => () => {
      added.delete(panel);
      draw();
      byId("more").querySelector("select").focus();
    };
    const charts = [...headlines, ...added].map((panel) =>
      ({ ...sweepChart(sweep, panel, curves), hidden, onRemove: added.has(panel) ? remove(panel) : null }));
    const levels = sweep.fixed.map((dimension, i) => dimension.phrases[chosen[i]]);
    charts.forEach((chart) => (chart.note = [...levels, chart.note].filter(Boolean).join(". ")));
    showCards(byId("main-chart"), charts.slice(0, 1), report.name);
    showCards(byId("sweep-charts"), charts.slice(1), report.name);
  }

  byId("sweep-controls").append(...sweep.fixed.map((dimension, i) =>
    dropDown("Show", dimension.phrases, chosen[i], (level) => {
      chosen[i] = level;
      draw();
    })));
  if (more.length) {
    const list = dropDown("Another chart", more.map((panel) => panel.choice), 0, () => {});
    byId("more").append(list, button(() => {
      added.add(more[list.querySelector("select").selectedIndex]);
      draw();
    }, "Add"));
  }
  byId("sweep-note").textContent = [
    report.replications > 1
      ? `Each point is the mean of ${report.replications} runs; thin lines are 95% intervals.`
      : "Each point is one run, so there are no intervals: set replications to get them.",
    headlines.some((panel) => panel.extrapolated !== null)
      ? "Shaded: more partitions than any real cluster that the model was checked against."
      : "",
    sweep.note,
  ].join(" ");
  return draw;
}
