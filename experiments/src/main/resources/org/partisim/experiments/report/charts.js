// Cards that hold a chart, and the parts that all charts share.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

/** A colour of the style sheet, which has one set for light screens and paper and one for dark. */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

// Axes must name their font: without it, ECharts measures labels in one font and draws another.
const FONT = getComputedStyle(document.body).fontFamily;
const label = () => ({ color: colour("muted"), fontFamily: FONT });

const precise = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

function number(value) {
  return (Math.abs(value) < 100 ? precise : whole).format(value);
}

function withUnit(value, unit) {
  if (unit === "USD") return "$" + number(value);
  return number(value) + (unit === "%" || !unit ? unit : " " + unit);
}

function compact(value) {
  if (value >= 1e6) return precise.format(value / 1e6) + "M";
  return value >= 1e3 ? precise.format(value / 1e3) + "k" : number(value);
}

function valueAxis(more = {}) {
  return {
    type: "value",
    nameLocation: "middle",
    nameGap: 26,
    nameTextStyle: { color: colour("muted") },
    axisLine: { show: false, onZero: false },
    axisTick: { show: false },
    axisLabel: { ...label(), hideOverlap: true, formatter: compact },
    splitLine: { lineStyle: { color: colour("rule") } },
    splitNumber: 4,
    ...more,
  };
}

function categoryAxis(names) {
  return {
    type: "category",
    data: names,
    inverse: true,
    axisLine: { lineStyle: { color: colour("muted") } },
    axisTick: { show: false },
    axisLabel: { ...label(), width: 120, lineHeight: 14, overflow: "break", formatter: (name) => name },
  };
}

/** A tooltip with a heading and a line for each [colour, text]. A screen reader hears it too. */
function tip(heading, lines) {
  const rows = lines.map(([tint, text]) => {
    const dot = element("span", "", "\u25cf ");
    dot.style.color = tint;
    return element("div", "", dot, text);
  });
  byId("spoken").textContent = [heading, ...lines.map(([, text]) => text)].join(". ");
  return element("div", "", element("b", "", heading), ...rows);
}

/** A series that holds only shaded areas and marker lines. */
function marks(areas, lines) {
  return {
    type: "line",
    data: [],
    markArea: {
      silent: true,
      itemStyle: { color: colour("shade") },
      label: { color: colour("muted"), fontSize: 10, fontStyle: "italic" },
      data: areas,
    },
    markLine: {
      silent: true,
      symbol: "none",
      precision: 6,
      lineStyle: { color: colour("ink"), width: 1, type: [2, 3] },
      label: { color: colour("ink"), fontSize: 10 },
      data: lines,
    },
  };
}

const MARKERS = {
  circle: "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
  diamond: "M-1 0L0-1L1 0L0 1Z",
  triangle: "M-1 1L0-1L1 1Z",
  rect: "M-1-1H1V1H-1Z",
};

function swatch(series) {
  const draw = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
    return node;
  };
  if (series.type === "bar") {
    const picture = draw("svg", { width: 11, height: 11 });
    picture.append(draw("rect", { width: 11, height: 11, fill: series.color }));
    return picture;
  }
  const width = series.showSymbol ? 36 : 20;
  const picture = draw("svg", { width, height: 12 });
  const { type, width: thickness } = series.lineStyle;
  picture.append(draw("path", {
    d: `M0 6H${width}`,
    stroke: series.color,
    "stroke-width": thickness,
    "stroke-dasharray": Array.isArray(type) ? type.join(" ") : "none",
  }));
  if (series.showSymbol) {
    const transform = `translate(${width / 2} 6) scale(${series.symbolSize / 2})`;
    picture.append(draw("path", { d: MARKERS[series.symbol], fill: series.color, transform }));
  }
  return picture;
}

function namedSeries(option) {
  return option.series.filter((series) => series.name);
}

/** A button for each named series, which hides and shows it. */
function legend(chart) {
  const named = namedSeries(chart.option);
  return element("div", "legend", ...(named.length > 1 ? named : []).map((series) => {
    const toggle = button(() => {
      if (!chart.hidden.delete(series.name)) chart.hidden.add(series.name);
      cards.forEach((card) => card.chart.hidden === chart.hidden && paint(card));
    }, swatch(series), series.name);
    toggle.dataset.series = series.name;
    return toggle;
  }));
}

/** The chart as it is drawn: without its hidden series, and without whatever belongs to those. */
function visible({ option, hidden }) {
  return {
    animation: false,
    textStyle: { fontFamily: FONT },
    grid: { left: 6, right: 22, top: 22, bottom: 26, containLabel: true },
    ...option,
    // Without a zlevel, ECharts 5.3 logs a warning whenever a line is hovered.
    series: option.series.filter((series) => !hidden.has(series.owner ?? series.name)).map((series) => ({ zlevel: 0, ...series })),
    tooltip: {
      trigger: "axis",
      confine: true,
      backgroundColor: colour("paper"),
      borderColor: colour("rule"),
      textStyle: { fontSize: 12, color: colour("ink") },
      extraCssText: "white-space: normal",
      ...option.tooltip,
    },
  };
}

/** Draws the chart again with its title and legend, and downloads it. */
function saveImage(chart, context) {
  const width = 900;
  const option = visible(chart);
  const names = namedSeries(option).map((series) => series.name);
  const legendRows = names.length > 1 ? Math.ceil((names.join("").length * 7 + names.length * 50) / (width - 100)) : 0;
  const image = echarts.init(document.createElement("div"), null, { width, height: 500 + 24 * legendRows });
  const textStyle = { color: colour("ink") };
  image.setOption({
    ...option,
    title: {
      text: chart.title,
      subtext: [context, chart.note].filter(Boolean).join(". "),
      left: 16,
      top: 14,
      textStyle,
      subtextStyle: { color: colour("muted"), width: width - 32, overflow: "truncate" },
    },
    legend: { show: legendRows > 0, data: names, left: 16, right: 16, top: 66, itemWidth: 34, textStyle },
    grid: { ...option.grid, top: 92 + 24 * legendRows, left: 24, right: 40, bottom: 44 },
  });
  download(chart.title, ".png", image.getDataURL({ pixelRatio: 2, backgroundColor: colour("paper") }));
  image.dispose();
}

const resizing = new ResizeObserver((entries) => {
  if (matchMedia("print").matches) return;
  entries.forEach(({ target }) => {
    echarts.getInstanceByDom(target)?.resize();
    makeScalable(target);
  });
});

function makeScalable(plot) {
  const drawing = plot.querySelector("svg");
  drawing?.setAttribute("viewBox", `0 0 ${drawing.getAttribute("width")} ${drawing.getAttribute("height")}`);
}

/** The cards on the page, each as {chart, figure, plot, drawn}. */
const cards = new Set();

function paint({ chart, figure, plot, drawn }) {
  drawn.setOption(visible(chart), true);
  makeScalable(plot);
  figure.querySelectorAll("[data-series]").forEach((toggle) => (toggle.ariaPressed = !chart.hidden.has(toggle.dataset.series)));
}

/** The arrow keys walk along a chart and show its values, and Enter does what a click does. */
function onKeys({ chart, drawn }) {
  let at = -1;
  return (event) => {
    const { series } = visible(chart);
    const valuesOf = (each) => (each.silent ? [] : each.data.map((item) => item.value ?? item));
    const stops = new Map();
    series.forEach((each, seriesIndex) => valuesOf(each).forEach((value, dataIndex) => {
      const [along, amount] = each.type === "bar" ? [value[1], value[0]] : value;
      if (amount !== null && !stops.has(along)) stops.set(along, { seriesIndex, dataIndex });
    }));
    const places = [...stops].sort(([a], [b]) => a - b).map(([, place]) => place);
    const moves = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
    if (event.key in moves && places.length) {
      event.preventDefault();
      at = Math.max(0, Math.min(places.length - 1, at + moves[event.key]));
      drawn.dispatchAction({ type: "showTip", ...places[at] });
    } else if (event.key === "Enter" && places[at]) {
      chart.onPick?.(series[places[at].seriesIndex].data[places[at].dataIndex], true);
    }
  };
}

function addCard(container, chart, context) {
  chart.hidden ??= new Set();
  const plot = element("div", "plot");
  plot.tabIndex = 0;
  plot.role = "application";
  plot.ariaLabel = chart.title + ". The arrow keys read its values.";
  const tools = [button(() => saveImage(chart, context), "Save image"), ...(chart.onRemove ? [button(chart.onRemove, "Remove")] : [])];
  tools.forEach((tool) => (tool.className = "tool"));
  const caption = element("figcaption", "", element("b", "", chart.title), element("span", "", ...tools), element("p", "note", chart.note ?? ""));
  const figure = element("figure", "", caption, legend(chart), plot);
  container.append(figure);
  return { chart, figure, plot };
}

/**
 * Replaces the cards in a container with one for each {title, note, option, hidden, onPick,
 * onRemove}. The context says what they show, in saved images.
 */
function showCards(container, charts, context) {
  for (const card of cards) {
    if (card.figure.parentNode === container) {
      resizing.unobserve(card.plot);
      card.drawn.dispose();
      card.figure.remove();
      cards.delete(card);
    }
  }
  // All cards take their places before any is measured.
  for (const card of charts.map((chart) => addCard(container, chart, context))) {
    const { chart, plot } = card;
    card.drawn = echarts.init(plot, null, { renderer: "svg" });
    // A finger's tap is the only way to read a value, so it doesn't scroll away.
    card.drawn.on("click", ({ data, event }) => chart.onPick?.(data, !event.zrByTouch));
    plot.onkeydown = onKeys(card);
    plot.onblur = () => card.drawn.dispatchAction({ type: "hideTip" });
    cards.add(card);
    paint(card);
    resizing.observe(plot);
  }
}
