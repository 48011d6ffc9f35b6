// Gives each <figure> its controls, from the JSON in it, whose shape Chart.java gives.
// Users' text reaches the page only as textContent or SVG text, never as HTML.
'use strict';

const ZOOM_STEP = 1.5;
const MOVES = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const ZOOMS = {'+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, '0': 1e-6};
const prefersDark = matchMedia('screen and (prefers-color-scheme: dark)');

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function save(svg, name) {
  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], {type: 'image/svg+xml'}));
  Object.assign(document.createElement('a'), {href, download: name.toLowerCase().replace(/\W+/g, '-') + '.svg'}).click();
}

function listen(canvas, viewer, readout) {
  canvas.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in MOVES || event.key in ZOOMS)) {
      return;
    }
    event.preventDefault();
    if (event.key in MOVES) {
      readout.textContent = viewer.move(...MOVES[event.key]).replaceAll('\n', '; ');
    } else {
      viewer.zoom(ZOOMS[event.key], 0.5);
    }
  };
  canvas.addEventListener('wheel', event => {
    if (event.ctrlKey) {
      event.preventDefault();
      const {left, width} = canvas.getBoundingClientRect();
      viewer.zoom(ZOOM_STEP ** -Math.sign(event.deltaY), (event.clientX - left) / width);
    }
  }, {passive: false, capture: true});
}

function mount(frame) {
  const {title, note, views} = JSON.parse(frame.firstElementChild.textContent);
  const templates = frame.querySelectorAll('template');
  const caption = add(frame, 'figcaption');
  add(caption, 'b', {textContent: title});
  const choice = add(caption, 'select', {hidden: views.length === 1, ariaLabel: 'View'});
  views.forEach(view => add(choice, 'option', {textContent: view.label}));
  const canvas = add(frame, 'div', {
    className: templates.length ? 'canvas drawing' : 'canvas', role: 'application', tabIndex: 0,
    ariaLabel: title + '. The arrow keys read its values; plus, minus and 0 zoom.',
  });
  const readout = add(frame, 'p', {className: 'note', ariaLive: 'polite'});
  add(frame, 'p', {className: 'note', textContent: note});

  const viewer = templates.length ? drawingViewer(canvas, templates) : plotViewer(canvas, views);
  const fullTitle = () => [title, views[choice.selectedIndex].label].filter(Boolean).join(': ');
  add(caption, 'button', {textContent: 'Save SVG', onclick: () => save(viewer.file(fullTitle()), title)});
  add(caption, 'button', {textContent: '+', ariaLabel: 'Zoom in', onclick: () => viewer.zoom(ZOOM_STEP, 0.5)});
  add(caption, 'button', {textContent: '−', ariaLabel: 'Zoom out', onclick: () => viewer.zoom(1 / ZOOM_STEP, 0.5)});
  listen(canvas, viewer, readout);

  const show = () => {
    readout.textContent = '';
    viewer.show(choice.selectedIndex, prefersDark.matches ? DARK : LIGHT);
  };
  choice.onchange = show;
  prefersDark.addEventListener('change', show);
  addEventListener('resize', show);
  // The last point of a sweep is, as a rule, its busiest.
  choice.selectedIndex = templates.length ? views.length - 1 : 0;
  show();
}

document.querySelectorAll('figure').forEach(mount);
