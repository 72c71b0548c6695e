// Cards that hold a chart, and the parts that all charts share. Names come from the user's
// scenario, so they reach the page only as text nodes, never as markup.
"use strict";

const INK = "#1c2530";
const MUTED = "#566170";
const RULE = "#e6e9ed";
const SHADE = "rgba(86, 97, 112, 0.1)";

// Axes must name their font: without it, ECharts measures labels in one font and draws another.
const LABEL = { color: MUTED, fontFamily: getComputedStyle(document.body).fontFamily };

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const precise = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

function number(value) {
  return (Math.abs(value) < 100 ? precise : whole).format(value);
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
    nameTextStyle: { color: MUTED },
    axisLine: { show: false, onZero: false },
    axisTick: { show: false },
    axisLabel: { ...LABEL, hideOverlap: true, formatter: compact },
    splitLine: { lineStyle: { color: RULE } },
    splitNumber: 4,
    ...more,
  };
}

function categoryAxis(names) {
  return {
    type: "category",
    data: names,
    inverse: true,
    axisLine: { lineStyle: { color: MUTED } },
    axisTick: { show: false },
    axisLabel: { ...LABEL, width: 120, overflow: "break", formatter: (name) => name },
  };
}

/** A tooltip with a heading and a line for each [colour, text]. */
function tip(heading, lines) {
  const rows = lines.map(([colour, text]) => {
    const dot = element("span", "", "\u25cf ");
    dot.style.color = colour;
    return element("div", "", dot, text);
  });
  return element("div", "", element("b", "", heading), ...rows);
}

/** A series that holds only shaded areas and marker lines. */
function marks(areas, lines) {
  return {
    type: "line",
    data: [],
    markArea: {
      silent: true,
      itemStyle: { color: SHADE },
      label: { color: MUTED, fontSize: 10, fontStyle: "italic" },
      data: areas,
    },
    markLine: {
      silent: true,
      symbol: "none",
      precision: 6,
      lineStyle: { color: INK, width: 1, type: [2, 3] },
      label: { color: INK, fontSize: 10 },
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

function legend(option) {
  const named = namedSeries(option);
  const items = named.length > 1 ? named : [];
  return element("div", "legend", ...items.map((item) => element("span", "", swatch(item), item.name)));
}

/** Draws the chart again with its title and legend, and downloads it. */
function saveImage({ title, note, option }, context) {
  const width = 900;
  const names = namedSeries(option).map((series) => series.name);
  const legendRows = names.length > 1 ? Math.ceil((names.join("").length * 7 + names.length * 50) / (width - 100)) : 0;
  const chart = echarts.init(document.createElement("div"), null, { width, height: 500 + 24 * legendRows });
  const subtext = [context, note].filter(Boolean).join(". ");
  chart.setOption({
    ...option,
    title: { text: title, subtext, left: 16, top: 14, subtextStyle: { color: MUTED, width: width - 32, overflow: "truncate" } },
    legend: { show: legendRows > 0, data: names, left: 16, right: 16, top: 66, itemWidth: 34 },
    grid: { ...option.grid, top: 92 + 24 * legendRows, left: 24, right: 40, bottom: 44 },
  });
  const link = element("a");
  link.href = chart.getDataURL({ pixelRatio: 2, backgroundColor: "#fff" });
  link.download = title.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") + ".png";
  link.click();
  chart.dispose();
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

/**
 * Replaces the cards in a container with one for each {title, note, option, onClick}.
 * The context says what they show, in saved images.
 */
function showCards(container, charts, context) {
  container.querySelectorAll(".plot").forEach((plot) => {
    resizing.unobserve(plot);
    echarts.dispose(plot);
  });
  const plots = charts.map(() => element("div", "plot"));
  container.replaceChildren(...charts.map((chart, i) => {
    const save = element("button", "", "Save image");
    save.onclick = () => saveImage(chart, context);
    plots[i].setAttribute("role", "img");
    plots[i].setAttribute("aria-label", chart.title);
    const caption = element("figcaption", "", element("b", "", chart.title), save, element("p", "note", chart.note ?? ""));
    return element("figure", "", caption, legend(chart.option), plots[i]);
  }));
  charts.forEach((chart, i) => {
    chart.option = {
      animation: false,
      textStyle: { fontFamily: LABEL.fontFamily },
      grid: { left: 6, right: 22, top: 22, bottom: 26, containLabel: true },
      ...chart.option,
      // Without a zlevel, ECharts 5.3 logs a warning whenever a line is hovered.
      series: chart.option.series.map((series) => ({ zlevel: 0, ...series })),
      tooltip: { confine: true, textStyle: { fontSize: 12 }, extraCssText: "white-space: normal", ...chart.option.tooltip },
    };
    const drawn = echarts.init(plots[i], null, { renderer: "svg" });
    drawn.setOption(chart.option);
    if (chart.onClick) drawn.on("click", chart.onClick);
    makeScalable(plots[i]);
    resizing.observe(plots[i]);
  });
}
