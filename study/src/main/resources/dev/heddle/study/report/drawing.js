// Diagrams, which Svg.java has drawn into a figure's templates.
'use strict';

function drawingViewer(canvas, templates) {
  let template;
  let chosen;
  let scale;
  const nodes = () => canvas.querySelectorAll('[data-node]');
  const choose = node => {
    chosen = node;
    nodes().forEach((box, index) => box.classList.toggle('chosen', index === chosen));
    canvas.querySelectorAll('[data-ends]').forEach(edge =>
      edge.classList.toggle('faded', chosen >= 0 && !edge.dataset.ends.split(' ').includes(String(chosen))));
  };
  canvas.onclick = ({target}) => choose(Number(target.dataset.node ?? -1) === chosen ? -1 : Number(target.dataset.node ?? -1));
  return {
    show(index) {
      [template, chosen, scale] = [templates[index], -1, 1];
      canvas.replaceChildren(template.content.cloneNode(true));
    },
    zoom(factor, share) {
      const {scrollLeft, scrollTop, clientWidth, clientHeight} = canvas;
      const growth = Math.min(16, Math.max(1, scale * factor)) / scale;
      scale *= growth;
      canvas.querySelector('svg').style.cssText = `width: ${100 * scale}%; height: ${100 * scale}%`;
      canvas.scrollTo((scrollLeft + share * clientWidth) * growth - share * clientWidth, (scrollTop + clientHeight / 2) * growth - clientHeight / 2);
    },
    move(across, down) {
      choose(Math.min(nodes().length - 1, Math.max(0, chosen + across + down)));
      nodes()[chosen].scrollIntoView({block: 'nearest', inline: 'nearest'});
      return nodes()[chosen].textContent;
    },
    file: () => template.content.querySelector('svg'),
  };
}
