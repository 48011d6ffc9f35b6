// Plots, from the JSON whose shape Plot.java gives.
'use strict';

// Okabe and Ito's palette, which stays distinct for the colour-blind, and three more.
const LIGHT = {paper: '#ffffff', ink: '#1c2430', rule: '#dde2e8',
  colours: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#333333', '#882255', '#999933', '#888888']};
const DARK = {paper: '#161b22', ink: '#dfe5ec', rule: '#333c48',
  colours: ['#3d9be0', '#f0782a', '#1fbf91', '#e08fbd', '#f0b429', '#9ad4f7', '#dddddd', '#c8558c', '#b9b94d', '#999999']};
const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond'];
const FONT = 'Helvetica, Arial, sans-serif';
const LEGEND_ROW = 22;
const MOST_LABELLED_MARKS = 6;

const figure = value => Number(value.toPrecision(4)).toLocaleString('en', {maximumSignificantDigits: 4});
const tick = value => Math.abs(value) >= 1e6 ? figure(value / 1e6) + ' M'
  : value !== 0 && Math.abs(value) < 1e-3 ? value.toExponential(0) : figure(value);
const duration = ns => ns >= 1e6 ? figure(ns / 1e6) + ' ms' : ns >= 1e3 ? figure(ns / 1e3) + ' µs' : figure(ns) + ' ns';
const size = bytes => {
  const power = Math.min(4, Math.max(0, Math.floor(Math.log2(bytes) / 10 + 1e-9)));
  return `${figure(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
};
const inNanos = title => title.endsWith(' (ns)');
const inBytes = title => title.endsWith(' (B)');
const isLying = plot => plot.kind === 'BARS' || plot.kind === 'SPANS';
// A line's whiskers are a series of their own.
const stride = plot => plot.kind === 'SPANS' ? 1 : 2;

function axis({title, log, categories}, gap, fromZero, theme) {
  const named = {name: title.replace(/ \((ns|B)\)$/, ''), nameLocation: 'middle', nameGap: gap,
    nameTextStyle: {color: theme.ink, fontSize: 13}, axisLine: {lineStyle: {color: theme.ink}}, splitLine: {lineStyle: {color: theme.rule}}};
  return categories.length ? {...named, type: 'category', data: categories}
    : {...named, type: log ? 'log' : 'value', logBase: inBytes(title) ? 4 : 10, scale: !fromZero,
      axisLabel: {formatter: inNanos(title) ? duration : inBytes(title) ? size : tick, hideOverlap: true}};
}

function whiskers(line, lying, colour, log) {
  return {
    type: 'custom', name: line.name, silent: true, clip: true, z: 5,
    data: line.dots.filter(dot => dot[2] > 0).map(([x, y, margin]) => [x, log && y <= margin ? y : y - margin, y + margin]),
    encode: lying ? {y: 0, x: [1, 2]} : {x: 0, y: [1, 2]},
    renderItem(_, api) {
      const [low, high] = [1, 2].map(end => api.coord(lying ? [api.value(end), api.value(0)] : [api.value(0), api.value(end)]));
      const [dx, dy] = lying ? [0, 4] : [4, 0];
      const cap = ([x, y]) => [[x - dx, y - dy], [x + dx, y + dy], [x, y]];
      return {type: 'polyline', shape: {points: [...cap(low), high, ...cap(high)]}, style: {stroke: colour, fill: null}};
    },
  };
}

function spans(line, colour) {
  return {
    type: 'custom', name: line.name, color: colour, clip: true, encode: {y: 0, x: [1, 2]},
    data: line.dots.map(([row, middle, half]) => [row, middle - half, middle + half]),
    renderItem(_, api) {
      const [[x, y], [end]] = [1, 2].map(side => api.coord([api.value(side), api.value(0)]));
      const height = Math.min(26, 0.7 * api.size([0, 1])[1]);
      return {type: 'rect', shape: {x, y: y - height / 2, width: Math.max(0.5, end - x - 0.5), height}, style: {fill: colour}};
    },
  };
}

function series(plot, line, index, theme) {
  const colour = theme.colours[index % theme.colours.length];
  if (plot.kind === 'SPANS') {
    return [spans(line, colour)];
  }
  const lying = plot.kind === 'BARS';
  const data = line.dots.map(dot => ({
    value: lying ? [dot[1], dot[0]] : [dot[0], dot[1]],
    itemStyle: dot[3] ? {color: lying ? colour + '40' : theme.paper, borderColor: colour, borderWidth: 1.5} : undefined,
  }));
  const shared = {name: line.name, color: colour, data, symbol: SYMBOLS[index % SYMBOLS.length]};
  const drawn = lying ? {
    type: 'bar', barGap: '-100%', barMaxWidth: 26,
    label: {show: true, position: 'right', color: theme.ink, offset: line.dots.some(dot => dot[2]) ? [0, -10] : [0, 0],
      formatter: item => (inNanos(plot.y.title) ? duration : figure)(item.value[0])},
  } : plot.kind === 'SCATTER' ? {type: 'scatter', symbolSize: 14} : {
    type: 'line', step: plot.kind === 'STEPS' && 'end', symbolSize: plot.kind === 'CURVE' && data.length < 40 ? 9 : 0.1,
    showAllSymbol: true, lineStyle: {width: data.length > 300 ? 0.7 : 2},
  };
  return [{...shared, ...drawn}, whiskers(line, lying, lying ? theme.ink : colour, plot.y.log)];
}

function marks(plot, theme) {
  return {
    type: 'line', data: plot.marks.map(mark => [mark.x, null]), // The axis reaches only as far as some data.
    tooltip: {show: false},
    markLine: {
      symbol: 'none', silent: true, lineStyle: {color: theme.ink, type: 'dashed', width: 1},
      label: {show: plot.marks.length <= MOST_LABELLED_MARKS, position: 'insideStartTop', color: theme.ink,
        formatter: item => item.name.replace(/switch\[(\d+)]/g, '$1')},
      data: plot.marks.map(mark => ({xAxis: mark.x, name: mark.label})),
    },
  };
}

// ECharts wraps a legend but does not make room for it.
function legendRows(names, width) {
  let rows = 1;
  let used = 0;
  for (const name of names) {
    const item = echarts.format.getTextRect(name, `12px ${FONT}`).width + 42;
    if (used > 0 && used + item > width) {
      rows++;
      used = 0;
    }
    used += item;
  }
  return rows;
}

function describe(plot, line, dot) {
  const {name, dots} = plot.lines[line];
  const [at, value, margin, flaw] = dots[dot];
  if (plot.kind === 'SPANS') {
    return `${name}, rank ${plot.x.categories[at]}\n${plot.y.title} ${figure(value - margin)} to ${figure(value + margin)}`;
  }
  return [name, `${plot.x.title} ${plot.x.categories[at] ?? figure(at)}`.trim(),
    `${plot.y.title} ${figure(value)}${margin ? ' ± ' + figure(margin) : ''}`, flaw].join('\n').trim();
}

function plotOption(plot, width, theme, title) {
  const lying = isLying(plot);
  const names = plot.lines.length > 1 || plot.kind === 'STEPS' || plot.kind === 'SPANS' ? plot.lines.map(line => line.name) : [];
  const x = axis(plot.x, 28, false, theme);
  const y = axis(plot.y, lying ? 28 : 58, plot.kind !== 'SCATTER', theme);
  const room = plot.kind === 'SCATTER' ? {boundaryGap: ['10%', '10%']} : {};
  const above = title ? 28 : 0;
  const fitted = name => echarts.format.truncateText(name, width - 56, `12px ${FONT}`, '…');
  return {
    animation: false, backgroundColor: theme.paper, textStyle: {fontFamily: FONT},
    title: {text: title, left: 4, top: 6, textStyle: {color: theme.ink, fontSize: 15, width: width - 16, overflow: 'truncate'}},
    legend: {data: names, top: above + 8, left: 0, formatter: fitted, textStyle: {color: theme.ink}},
    // Only plotViewer moves it, since ECharts would take the wheel from the page.
    dataZoom: {type: 'inside', xAxisIndex: 0, filterMode: lying ? 'none' : 'weakFilter', disabled: true},
    grid: {
      top: above + 24 + (names.length ? LEGEND_ROW * legendRows(names.map(fitted), width - 10) : 0),
      ...(lying ? {left: 8, right: 64, bottom: 28, containLabel: true} : {left: 76, right: 32, bottom: 48}),
    },
    xAxis: lying ? y : {...x, ...room},
    yAxis: lying ? {...x, inverse: true, axisLabel: {interval: 0, width: width / 2, overflow: 'truncate'}} : {...y, ...room},
    tooltip: {renderMode: 'richText', confine: true, formatter: item => describe(plot, item.seriesIndex / stride(plot), item.dataIndex)},
    series: [...plot.lines.flatMap((line, index) => series(plot, line, index, theme)), marks(plot, theme)],
  };
}

// In the light theme and at a size for print, with its title. Other programs than browsers ignore dominant-baseline.
function plotFile(plot, title) {
  const holder = document.createElement('div');
  const chart = echarts.init(holder, null, {renderer: 'svg', width: 720, height: 460});
  chart.setOption(plotOption(plot, chart.getWidth(), LIGHT, title));
  const svg = holder.querySelector('svg').cloneNode(true);
  chart.dispose();
  svg.removeAttribute('style');
  for (const text of svg.querySelectorAll('text')) {
    const font = Object.assign(document.createElement('span').style, {cssText: text.getAttribute('style')});
    Object.entries({'font-size': font.fontSize, 'font-family': FONT, 'font-weight': font.fontWeight || 'normal', dy: '0.35em'})
      .forEach(([name, value]) => text.setAttribute(name, value));
    ['style', 'dominant-baseline'].forEach(name => text.removeAttribute(name));
  }
  return svg;
}

// What report.js asks of a viewer: to show a view, zoom, move among its parts, and give a file.
function plotViewer(canvas, views) {
  const chart = echarts.init(canvas, null, {renderer: 'svg'});
  let plot;
  let line;
  let dot;
  let range;
  const zoomTo = (start, length) => {
    range = [Math.min(100 - length, Math.max(0, start)), length];
    chart.dispatchAction({type: 'dataZoom', start: range[0], end: range[0] + length});
  };
  canvas.addEventListener('pointermove', event => {
    if (event.buttons === 1 && range[1] < 100) {
      zoomTo(range[0] - range[1] * event.movementX / chart.getWidth(), range[1]);
    }
  });
  return {
    show(index, theme) {
      [plot, line, dot, range] = [views[index], 0, -1, [0, 100]];
      chart.resize();
      chart.setOption(plotOption(plot, chart.getWidth(), theme, ''), true);
    },
    zoom(factor, share) {
      const length = Math.min(100, Math.max(0.1, range[1] / factor));
      zoomTo(range[0] + (range[1] - length) * share, length);
    },
    move(across, down) {
      if (plot.lines.length === 0) {
        return '';
      }
      line = (line + down + plot.lines.length) % plot.lines.length;
      dot = Math.min(plot.lines[line].dots.length - 1, Math.max(0, dot + across));
      chart.dispatchAction({type: 'showTip', seriesIndex: line * stride(plot), dataIndex: dot});
      return describe(plot, line, dot);
    },
    file: title => plotFile(plot, title),
  };
}
