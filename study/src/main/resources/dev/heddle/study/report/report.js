// Draws each <figure> from the JSON in it, whose shape Chart.java, Plot.java and Drawing.java give.
// Users' text reaches the page only as textContent or SVG text, never as HTML.
'use strict';

// Okabe and Ito's palette, which stays distinct for the colour-blind, and three more.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#333333', '#882255', '#999933', '#888888'];
const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond'];
const HEAT = ['#d5dbe3', '#f6d365', '#f08a3c', '#c8322b', '#5c0a2e'];
const BUNDLES = ['#d5dde6', '#5aa0d0', '#123a63'];
const INK = '#1c2430';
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
const tooltip = formatter => ({renderMode: 'richText', confine: true, formatter});

function axis({title, log, categories}, gap, fromZero) {
  const named = {name: title.replace(/ \((ns|B)\)$/, ''), nameLocation: 'middle', nameGap: gap, nameTextStyle: {color: INK, fontSize: 13}};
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

function series(plot, line, index) {
  const colour = COLOURS[index % COLOURS.length];
  if (plot.kind === 'SPANS') {
    return [spans(line, colour)];
  }
  const lying = plot.kind === 'BARS';
  const data = line.dots.map(dot => ({
    value: lying ? [dot[1], dot[0]] : [dot[0], dot[1]],
    itemStyle: dot[3] ? {color: lying ? colour + '40' : '#fff', borderColor: colour, borderWidth: 1.5} : undefined,
  }));
  const shared = {name: line.name, color: colour, data, symbol: SYMBOLS[index % SYMBOLS.length]};
  const drawn = lying ? {
    type: 'bar', barGap: '-100%', barMaxWidth: 26,
    label: {show: true, position: 'right', color: INK, offset: line.dots.some(dot => dot[2]) ? [0, -10] : [0, 0],
      formatter: item => (inNanos(plot.y.title) ? duration : figure)(item.value[0])},
  } : plot.kind === 'SCATTER' ? {type: 'scatter', symbolSize: 14} : {
    type: 'line', step: plot.kind === 'STEPS' && 'end', symbolSize: plot.kind === 'CURVE' && data.length < 40 ? 9 : 0.1,
    showAllSymbol: true, lineStyle: {width: data.length > 300 ? 0.7 : 2},
  };
  return [{...shared, ...drawn}, whiskers(line, lying, lying ? INK : colour, plot.y.log)];
}

function marks(plot) {
  return {
    type: 'line', data: plot.marks.map(mark => [mark.x, null]), // The axis reaches only as far as some data.
    tooltip: {show: false},
    markLine: {
      symbol: 'none', silent: true, lineStyle: {color: INK, type: 'dashed', width: 1},
      label: {show: plot.marks.length <= MOST_LABELLED_MARKS, position: 'insideStartTop',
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
    const item = echarts.format.getTextRect(name, '12px sans-serif').width + 42;
    if (used > 0 && used + item > width) {
      rows++;
      used = 0;
    }
    used += item;
  }
  return rows;
}

function plotOption(plot, width) {
  const lying = isLying(plot);
  const names = plot.lines.length > 1 || plot.kind === 'STEPS' || plot.kind === 'SPANS' ? plot.lines.map(line => line.name) : [];
  const x = axis(plot.x, 28, false);
  const y = axis(plot.y, lying ? 28 : 58, plot.kind !== 'SCATTER');
  const room = plot.kind === 'SCATTER' ? {boundaryGap: ['10%', '10%']} : {};
  return {
    legend: {data: names, top: 8, left: 0, formatter: name => name},
    grid: {
      top: 24 + (names.length ? LEGEND_ROW * legendRows(names, width - 10) : 0),
      ...(lying ? {left: 8, right: 64, bottom: 28, containLabel: true} : {left: 76, right: 32, bottom: 48}),
    },
    xAxis: lying ? y : {...x, ...room},
    yAxis: lying ? {...x, inverse: true, axisLabel: {interval: 0, width: width / 2, overflow: 'truncate'}} : {...y, ...room},
    tooltip: tooltip(item => {
      if (plot.kind === 'SPANS') {
        const [row, start, end] = item.value;
        return `${item.seriesName}, rank ${plot.x.categories[row]}\n${plot.y.title} ${figure(start)} to ${figure(end)}`;
      }
      const [at, value, margin, flaw] = plot.lines[item.seriesIndex / 2].dots[item.dataIndex];
      return [item.seriesName, `${plot.x.title} ${plot.x.categories[at] ?? figure(at)}`.trim(),
        `${plot.y.title} ${figure(value)}${margin ? ' ± ' + figure(margin) : ''}`, flaw].join('\n').trim();
    }),
    series: [...plot.lines.flatMap((line, index) => series(plot, line, index)), marks(plot)],
  };
}

// An edge that would run through other nodes of its row or column is bent.
function bend(drawing, from, to) {
  const between = (node, axis) => (node[axis] - from[axis]) * (node[axis] - to[axis]) < 0;
  const blocked = (same, along) => from[same] === to[same]
    && drawing.nodes.some(node => node[same] === from[same] && between(node, along));
  return blocked('x', 'y') || blocked('y', 'x');
}

function edgeSeries(drawing, edges) {
  const isFloor = drawing.box.length > 0;
  return {
    type: 'custom', z: 1, progressive: 0, encode: {x: 0, y: 1},
    data: edges.map(([from, to, value]) => [drawing.nodes[from].x, drawing.nodes[from].y, value]),
    renderItem({dataIndex}, api) {
      const [from, to] = edges[dataIndex].slice(0, 2).map(index => drawing.nodes[index]);
      const [[x1, y1], [x2, y2]] = [from, to].map(node => api.coord([node.x, node.y]));
      const length = Math.hypot(x2 - x1, y2 - y1) || 1;
      const sag = bend(drawing, from, to) ? Math.min(0.25, (isFloor ? 70 : 24) / length) : 0;
      const crowded = edges.length > 600 || (isFloor && edges.length > 150);
      return {
        type: 'bezierCurve',
        shape: {x1, y1, x2, y2, cpx1: (x1 + x2) / 2 + sag * (y2 - y1), cpy1: (y1 + y2) / 2 - sag * (x2 - x1)},
        style: {stroke: api.visual('color'), fill: null, lineWidth: crowded ? 0.6 : sag && !isFloor ? 1 : 2.2, opacity: crowded ? 0.6 : 1},
      };
    },
  };
}

function nodeSeries(drawing, scale) {
  const isFloor = drawing.box.length > 0;
  return {
    type: 'scatter', z: 3, symbol: isFloor ? 'rect' : 'circle',
    itemStyle: {borderColor: INK, borderWidth: 0.7, opacity: 1, color: '#f1f3f6'},
    label: {show: !isFloor || scale * drawing.box[0] > 16, position: isFloor ? 'inside' : 'top', fontSize: 11, color: INK,
      textBorderColor: '#fff', textBorderWidth: 3, formatter: item => drawing.nodes[item.dataIndex].caption},
    data: drawing.nodes.map(node => ({
      value: [node.x, node.y, node.value],
      symbolSize: isFloor ? 0.8 * scale * Math.min(...drawing.box) : node.small ? 8 : 12,
    })),
  };
}

function drawingOption(drawing, width, height, chosen) {
  const isFloor = drawing.box.length > 0;
  const edges = drawing.edges.filter(([from, to]) => chosen === undefined || from === chosen || to === chosen)
    .sort((one, other) => one[2] - other[2]);
  const [across, down] = ['x', 'y'].map((along, i) =>
    isFloor ? drawing.nodes.reduce((most, node) => Math.max(most, node[along]), 0) + drawing.box[i] / 2 : 1);
  const scale = Math.min((width - 90) / across, (height - 120) / down);
  const frame = (name, max) => ({type: 'value', min: 0, max, show: isFloor, name, nameLocation: 'middle', nameGap: 28,
    nameTextStyle: {color: INK, fontSize: 13}, axisLine: {onZero: false}, splitLine: {show: false}, axisLabel: {formatter: tick}});
  return {
    grid: isFloor ? {top: 20, left: (width + 40 - scale * across) / 2, width: scale * across, height: scale * down}
      : {top: 16, left: 16, right: 16, bottom: 48},
    xAxis: frame('along the rows (m)', across),
    yAxis: {...frame('across the rows (m)', down), inverse: true},
    visualMap: {
      min: 0, max: drawing.most, dimension: 2, seriesIndex: isFloor ? 0 : [0, 1], inRange: {color: isFloor ? BUNDLES : HEAT},
      orient: 'horizontal', left: 'center', bottom: 0, itemHeight: 220, text: [figure(drawing.most), `${drawing.scale}   0`], precision: 2,
    },
    tooltip: tooltip(item => {
      if (item.seriesIndex === 1) {
        const node = drawing.nodes[item.dataIndex];
        return isFloor ? node.name : `${node.name}\n${drawing.scale} ${figure(node.value)}`;
      }
      const [from, to, value, links] = edges[item.dataIndex];
      const ends = [from, to].map(index => isFloor ? 'rack ' + index : drawing.nodes[index].name).join(' -- ');
      return `${ends}\n${drawing.scale} ${figure(value)}${isFloor || links === 1 ? '' : `, the busiest of ${links}`}`;
    }),
    series: [edgeSeries(drawing, edges), nodeSeries(drawing, scale)],
  };
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function save(canvas, name) {
  const svg = new XMLSerializer().serializeToString(canvas.querySelector('svg'));
  const href = URL.createObjectURL(new Blob([svg], {type: 'image/svg+xml'}));
  Object.assign(document.createElement('a'), {href, download: name.toLowerCase().replace(/\W+/g, '-') + '.svg'}).click();
}

function mount(frame) {
  const {title, note, views} = JSON.parse(frame.firstElementChild.textContent);
  const caption = add(frame, 'figcaption');
  add(caption, 'b', {textContent: title});
  const choice = add(caption, 'select', {hidden: views.length === 1, ariaLabel: 'View'});
  views.forEach(view => add(choice, 'option', {textContent: view.label}));
  const canvas = add(frame, 'div', {className: views[0].nodes ? 'canvas drawing' : 'canvas', role: 'img', ariaLabel: title});
  add(frame, 'p', {className: 'note', textContent: note});
  add(caption, 'button', {textContent: 'Save SVG', onclick: () => save(canvas, title)});

  const chart = echarts.init(canvas, null, {renderer: 'svg'});
  let chosen;
  const draw = () => {
    const view = views[choice.selectedIndex];
    const option = view.nodes ? drawingOption(view, chart.getWidth(), chart.getHeight(), chosen) : plotOption(view, chart.getWidth());
    chart.setOption({animation: false, backgroundColor: '#fff', ...option}, true);
  };
  chart.on('click', item => {
    if (views[0].nodes && item.seriesIndex === 1) {
      chosen = chosen === item.dataIndex ? undefined : item.dataIndex;
      draw();
    }
  });
  choice.onchange = () => {
    chosen = undefined;
    draw();
  };
  addEventListener('resize', () => {
    chart.resize();
    draw();
  });
  // The last point of a sweep is, as a rule, its busiest.
  choice.selectedIndex = views[0].nodes ? views.length - 1 : 0;
  draw();
}

document.querySelectorAll('figure').forEach(mount);
