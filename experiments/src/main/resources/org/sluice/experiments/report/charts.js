// Turns a figure's data into ECharts options. The page and the SVG export both run it, so it keeps to ES5.
var SluiceCharts = (function () {
  'use strict';
  // Okabe and Ito's colours. Symbols and dashes tell series apart as well, so colour is never the only cue.
  var COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#222222', '#8c8c8c', '#7a4f01'];
  var SYMBOLS = ['circle', 'rect', 'triangle', 'diamond'];
  var DASHES = ['solid', 'dashed', 'dotted'];
  var INK = '#1c2733';
  var MUTED = '#566372';
  var RULE = '#e3e8ee';
  var LONGEST_LABEL = 34;
  var FULL_WIDTH = 1100;
  var HEADING = 22;

  function shorten(text) {
    return text.length > LONGEST_LABEL ? text.slice(0, LONGEST_LABEL - 15) + '…' + text.slice(-14) : text;
  }

  function labelWidth(labels) {
    return 16 + 7 * Math.max.apply(null, labels.map(function (label) { return shorten(label).length; }).concat(4));
  }

  function grouped(count) {
    return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  }

  function compact(number, digits) {
    var rounded = Number(Number(number).toPrecision(digits));
    return rounded !== 0 && Math.abs(rounded) < 0.001 ? rounded.toExponential() : String(rounded);
  }

  // A label that would touch its neighbour is left out.
  function ticks(colour, formatter) {
    return { color: colour, formatter: formatter, hideOverlap: true, padding: [0, 4], backgroundColor: 'transparent' };
  }

  // How many small charts of this width go side by side.
  function perRow(room, width) {
    return Math.max(1, Math.min(3, Math.floor((room - 20) / width)));
  }

  function categories(labels) {
    return {
      type: 'category',
      data: labels,
      axisTick: { show: false },
      axisLine: { lineStyle: { color: RULE } },
      axisLabel: { interval: 0, color: INK, formatter: shorten },
    };
  }

  function rowsOf(labels) {
    var axis = categories(labels);
    axis.inverse = true;
    return axis;
  }

  function numbers(spec, gap) {
    return {
      type: spec.log ? 'log' : 'value',
      name: spec.name,
      nameLocation: 'middle',
      nameGap: gap,
      nameTextStyle: { color: MUTED },
      scale: true,
      min: spec.unit ? 0 : null,
      max: spec.unit ? 1 : null,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: ticks(MUTED, function (value) { return compact(value, 8); }),
      splitLine: { lineStyle: { color: RULE } },
    };
  }

  function tooltip(text) {
    // Rich text is drawn, never parsed as HTML.
    return { renderMode: 'richText', confine: true, formatter: text };
  }

  function heatmap(figure) {
    var left = labelWidth(figure.rows);
    var across = Math.max(22, Math.min(figure.counts ? 52 : 92, Math.floor((1040 - left) / figure.columns.length)));
    var slanted = labelWidth(figure.columns) - 12 > across;
    var top = (slanted ? Math.round(labelWidth(figure.columns) * 0.72) : 16) + 34;
    var columns = categories(figure.columns);
    columns.position = 'top';
    columns.axisLabel.rotate = slanted ? 45 : 0;
    var rows = rowsOf(figure.rows);
    rows.splitArea = { show: true, areaStyle: { color: ['#ffffff', '#f5f7fa'] } };
    var cells = figure.cells.map(function (cell) {
      return { value: [cell.column, cell.row, cell.share], label: { color: cell.share > 0.62 ? '#ffffff' : INK } };
    });
    return {
      width: Math.max(360, left + across * figure.columns.length + 12),
      height: top + 23 * figure.rows.length + 8,
      option: {
        title: { text: figure.key, left: 0, top: 0, textStyle: { color: MUTED, fontSize: 12, fontWeight: 'normal' } },
        grid: { left: left, width: across * figure.columns.length, top: top, bottom: 8, show: true, borderColor: RULE },
        xAxis: columns,
        yAxis: rows,
        visualMap: { show: false, min: 0, max: 1, inRange: { color: ['#fdf0d5', '#c6dfe6', '#74add1', '#2b74ab', '#0b4372'] } },
        tooltip: tooltip(function (item) {
          var cell = figure.cells[item.dataIndex];
          return figure.rows[cell.row] + '\n' + figure.columns[cell.column] + '\n' + cell.detail;
        }),
        series: [{
          type: 'heatmap',
          progressive: 0,
          data: cells,
          itemStyle: { borderColor: '#ffffff', borderWidth: 1 },
          label: {
            show: true,
            fontSize: across < 36 ? 9 : 11,
            formatter: function (item) { return figure.cells[item.dataIndex].label; },
          },
        }],
      },
    };
  }

  function bars(figure, room) {
    var axis = numbers(figure.axis, 28);
    axis.scale = false;
    var several = figure.series.length > 1;
    return {
      width: Math.max(labelWidth(figure.rows) + 270, Math.min(480, room)),
      height: (several ? 34 : 24) * figure.rows.length + (several ? 84 : 58),
      option: {
        legend: { show: several, top: 0 },
        grid: { left: labelWidth(figure.rows), right: 56, top: several ? 32 : 6, bottom: 48 },
        xAxis: axis,
        yAxis: rowsOf(figure.rows),
        series: figure.series.map(function (series) {
          return {
            type: 'bar',
            name: series.name,
            data: series.values,
            barGap: '10%',
            barMaxWidth: 15,
            label: {
              show: true,
              position: 'right',
              color: INK,
              fontSize: 11,
              formatter: function (item) { return Number(item.value).toFixed(figure.places); },
            },
          };
        }),
      },
    };
  }

  function intervals(figure, room) {
    var axis = numbers(figure.axis, 28);
    var series = figure.values.map(function (interval, row) {
      return {
        type: 'line',
        data: [[interval.low, row], [interval.high, row]],
        symbol: 'rect',
        symbolSize: [2, 9],
        color: row === 0 ? COLOURS[0] : '#8795a5',
      };
    });
    series.push({
      type: 'scatter',
      z: 5,
      symbolSize: 11,
      data: figure.values.map(function (interval, row) {
        return { value: [interval.mean, row], itemStyle: { color: row === 0 ? COLOURS[0] : '#566372', opacity: 1 } };
      }),
      label: {
        show: true,
        position: 'top',
        distance: 3,
        color: INK,
        fontSize: 11,
        formatter: function (item) { return item.value[0].toFixed(figure.places); },
      },
    });
    return {
      width: Math.max(labelWidth(figure.rows) + 240, Math.min(500, room)),
      height: 36 * figure.rows.length + 62,
      option: {
        grid: { left: labelWidth(figure.rows), right: 24, top: 12, bottom: 48 },
        xAxis: axis,
        yAxis: rowsOf(figure.rows),
        series: series,
      },
    };
  }

  function pointTooltip() {
    return tooltip(function (item) {
      return item.seriesName + '\n' + compact(item.value[0], 4) + ', ' + compact(item.value[1], 4);
    });
  }

  function line(series, look, step) {
    return {
      type: 'line',
      name: series.name,
      data: series.points,
      color: COLOURS[look % COLOURS.length],
      symbol: SYMBOLS[look % SYMBOLS.length],
      symbolSize: 6,
      step: step,
      lineStyle: { width: 2, type: DASHES[look % DASHES.length] },
    };
  }

  function names(list) {
    return list.map(function (series) { return series.name; });
  }

  // A few curves to a chart and a few charts to a row, so that 40 classes can still be told apart.
  function curves(figure, room) {
    var columns = perRow(room, 350);
    var perChart = 4;
    var charts = Math.ceil(figure.series.length / perChart);
    var option = { grid: [], xAxis: [], yAxis: [], legend: [], series: [], tooltip: pointTooltip() };
    for (var i = 0; i < charts; i++) {
      var left = 56 + 350 * (i % columns);
      var top = 12 + 320 * Math.floor(i / columns);
      var own = figure.series.slice(i * perChart, (i + 1) * perChart);
      option.grid.push({ left: left, top: top, width: 270, height: 170 });
      option.xAxis.push(numbers(figure.x, 24));
      option.yAxis.push(numbers(figure.y, 36));
      option.xAxis[i].gridIndex = option.yAxis[i].gridIndex = i;
      option.legend.push({ data: names(own), orient: 'vertical', left: left, top: top + 210, itemGap: 5, itemWidth: 34, itemStyle: { opacity: 0 }, formatter: shorten });
      for (var look = 0; look < own.length; look++) {
        var curve = line(own[look], look, 'start');
        curve.xAxisIndex = curve.yAxisIndex = i;
        curve.showSymbol = false;
        option.series.push(curve);
      }
    }
    return { width: 20 + 350 * Math.min(columns, charts), height: 320 * Math.ceil(charts / columns), option: option };
  }

  function plot(figure, room) {
    if (figure.style === 'precision') {
      return curves(figure, room);
    }
    return {
      width: 500 + labelWidth(names(figure.series)),
      height: Math.max(340, 24 * figure.series.length + 40),
      option: {
        legend: { orient: 'vertical', left: 462, top: 12, itemWidth: figure.style === 'points' ? 14 : 34, formatter: shorten },
        grid: { left: 66, width: 370, top: 20, bottom: 48 },
        xAxis: numbers(figure.x, 28),
        yAxis: numbers(figure.y, 50),
        tooltip: pointTooltip(),
        series: figure.series.map(function (series) {
          var drawn = line(series, series.look, figure.style === 'steps' && 'end');
          if (figure.style === 'points') {
            drawn.type = 'scatter';
            drawn.symbolSize = 12;
            drawn.labelLayout = { hideOverlap: true };
            drawn.label = { show: true, position: 'top', color: INK, formatter: function () { return series.name; } };
          }
          return drawn;
        }),
      },
    };
  }

  // A small chart for each parameter of a search.
  function panels(figure, room) {
    var columns = perRow(room, 330);
    var option = { grid: [], xAxis: [], yAxis: [], series: [] };
    figure.panels.forEach(function (panel, i) {
      var across = categories(panel.values);
      var up = numbers({ name: i % columns === 0 ? figure.axis.name : '' }, 52);
      across.name = panel.name;
      across.nameLocation = 'middle';
      across.nameGap = 26;
      across.nameTextStyle = { color: MUTED };
      across.axisLabel = ticks(INK, function (value) { return /^-?\d*\.\d+(e-?\d+)?$/i.test(value) ? compact(value, 3) : shorten(value); });
      across.axisLabel.interval = 0;
      across.gridIndex = up.gridIndex = i;
      option.grid.push({ left: 72 + 330 * (i % columns), top: 12 + 220 * Math.floor(i / columns), width: 260, height: 156 });
      option.xAxis.push(across);
      option.yAxis.push(up);
      option.series.push({ type: 'line', xAxisIndex: i, yAxisIndex: i, data: panel.best, color: COLOURS[0], symbol: 'circle', symbolSize: 6 });
    });
    return { width: 20 + 330 * Math.min(columns, figure.panels.length), height: 220 * Math.ceil(figure.panels.length / columns), option: option };
  }

  function writer(shapes) {
    return function (content, x, y, colour, align) {
      shapes.push({ type: 'text', x: x, y: y, style: { text: content, fill: colour, fontSize: 12, align: align, verticalAlign: 'middle' } });
    };
  }

  // Stages from top to bottom, each joined to the one before it on a row's way. A bar shows the rows that reach it.
  function cascade(figure) {
    var stages = figure.stages;
    var left = labelWidth(stages.map(function (stage) { return stage.name; })) + 60;
    var shapes = [];
    var lastAtDepth = [];
    var text = writer(shapes);
    function box(x, y, width, colour) {
      shapes.push({ type: 'rect', shape: { x: x, y: y - 9, width: width, height: 18 }, style: { fill: colour } });
    }
    text('filter for', 48, 10, MUTED, 'left');
    text('rows that reach it', left, 10, MUTED, 'left');
    text('rows taken out', left + 480, 10, COLOURS[1], 'right');
    stages.forEach(function (stage, i) {
      var y = 36 + 28 * i;
      var from = lastAtDepth[stage.depth - 1];
      if (from !== undefined) {
        var bend = y - from > 28 ? -26 : 0;
        shapes.push({
          type: 'bezierCurve',
          shape: { x1: 28, y1: from, x2: 28, y2: y, cpx1: 28 + bend, cpy1: from, cpx2: 28 + bend, cpy2: y },
          style: { stroke: '#8795a5', lineWidth: 1.5, fill: 'none' },
        });
      }
      lastAtDepth[stage.depth] = y;
      shapes.push({ type: 'circle', z: 1, shape: { cx: 28, cy: y, r: 10 }, style: { fill: COLOURS[0] } });
      text(String(stage.depth + 1), 28, y, '#ffffff', 'center');
      shapes[shapes.length - 1].z = 2;
      text(shorten(stage.name), 48, y, INK, 'left');
      var width = Math.max(2, 300 * stage.rows_in / stages[0].rows_in);
      var taken = Math.max(1, width * stage.rows_filtered / stage.rows_in);
      box(left, y, width, '#9cc7e4');
      box(left + width - taken, y, taken, COLOURS[1]);
      text(grouped(stage.rows_in), left + width + 6, y, INK, 'left');
      text(grouped(stage.rows_filtered), left + 480, y, INK, 'right');
    });
    return { width: left + 490, height: 28 * stages.length + 30, option: { graphic: [{ type: 'group', y: 0, children: shapes }] } };
  }

  // Each model hangs from its place on a scale of mean ranks, the better half to the left.
  function ranks(figure) {
    var count = figure.rows.length;
    var half = Math.ceil(count / 2);
    var labels = figure.rows.map(function (name, i) { return name + ' (' + figure.ranks[i].toFixed(2) + ')'; });
    var left = labelWidth(labels.slice(0, half)) + 10;
    var length = Math.max(260, 24 * count);
    var step = length / Math.max(count - 1, figure.difference);
    var below = 76 + 9 * figure.groups.length;
    var shapes = [];
    var text = writer(shapes);
    function at(rank) {
      return left + step * (rank - 1);
    }
    function stroke(points, colour, width) {
      shapes.push({ type: 'polyline', shape: { points: points }, style: { stroke: colour, lineWidth: width, fill: 'none' } });
    }
    text('critical difference ' + figure.difference.toFixed(2), left, 8, MUTED, 'left');
    stroke([[left, 24], [left, 19], [at(1 + figure.difference), 19], [at(1 + figure.difference), 24]], MUTED, 1.5);
    stroke([[left, 54], [at(count), 54]], INK, 1);
    labels.forEach(function (label, i) {
      var better = i < half;
      var y = below + 22 * (better ? i : count - 1 - i);
      var end = better ? left - 10 : at(count) + 10;
      text(String(i + 1), at(i + 1), 40, MUTED, 'center');
      stroke([[at(i + 1), 49], [at(i + 1), 54]], INK, 1);
      stroke([[at(figure.ranks[i]), 54], [at(figure.ranks[i]), y], [end, y]], '#8795a5', 1);
      text(shorten(label), end + (better ? -4 : 4), y, INK, better ? 'right' : 'left');
    });
    figure.groups.forEach(function (group, i) {
      stroke([[at(figure.ranks[group[0]]) - 4, 64 + 9 * i], [at(figure.ranks[group[1]]) + 4, 64 + 9 * i]], COLOURS[0], 4);
    });
    return {
      width: Math.max(left + length, at(count) + labelWidth(labels.slice(half))) + 10,
      height: below + 22 * half,
      option: { graphic: [{ type: 'group', y: 0, children: shapes }] },
    };
  }

  var KINDS = { heatmap: heatmap, bars: bars, intervals: intervals, plot: plot, panels: panels, cascade: cascade, ranks: ranks };

  // Moves everything down and writes above it, so that a saved or printed chart still says whose it is.
  function addHeading(layout, text) {
    var option = layout.option;
    [].concat(option.grid || [], option.legend || [], option.title || []).forEach(function (part) { part.top += HEADING; });
    (option.graphic || []).forEach(function (group) { group.y += HEADING; });
    option.title = [].concat(option.title || [], { text: text, left: 0, top: 0, textStyle: { color: INK, fontSize: 13 } });
    layout.height += HEADING;
    layout.width = Math.max(layout.width, 10 + 8 * text.length);
  }

  // Draws into an element, or without one for the export. Charts that can, keep within a width of `room`.
  function draw(figure, element, room) {
    var layout = KINDS[figure.kind](figure.data, room || FULL_WIDTH);
    if (figure.heading) {
      addHeading(layout, figure.heading);
    }
    var chart = echarts.init(element, null, { renderer: 'svg', ssr: !element, width: layout.width, height: layout.height });
    layout.option.animation = false;
    layout.option.backgroundColor = '#ffffff';
    layout.option.color = COLOURS;
    layout.option.textStyle = { fontFamily: 'Helvetica, Arial, sans-serif' };
    [].concat(layout.option.legend || []).forEach(function (legend) { legend.textStyle = { color: INK }; });
    chart.setOption(layout.option);
    return chart;
  }

  return { draw: draw };
})();
