// Runs before ECharts where there is no browser. Nothing is animated, so timers have nothing to do.
var setTimeout = function () {};
var clearTimeout = setTimeout;
var console = { log: setTimeout, warn: setTimeout, error: setTimeout };

function renderSvg(json) {
  var chart = SluiceCharts.draw(JSON.parse(json), null);
  // ECharts' own serialiser does not escape text, so the caller writes this tree out.
  var tree = JSON.stringify(chart.getZr().painter.renderToVNode({ compress: true, useViewBox: true }));
  chart.dispose();
  return tree;
}
