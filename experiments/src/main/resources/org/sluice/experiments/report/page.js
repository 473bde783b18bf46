// Draws each figure of the page, and wires up its choices and its download.
document.querySelectorAll('figure').forEach((figure) => {
  const variants = JSON.parse(figure.querySelector('script').textContent);
  const canvas = figure.querySelector('.chart');
  const choice = figure.querySelector('select');
  let shown;

  function show(variant) {
    echarts.dispose(canvas);
    SluiceCharts.draw(variant, canvas);
    shown = variant;
  }

  show(variants[0]);
  choice?.addEventListener('change', () => show(variants[choice.selectedIndex]));
  figure.querySelector('.save').addEventListener('click', (event) => {
    const svg = new XMLSerializer().serializeToString(canvas.querySelector('svg'));
    event.currentTarget.href = 'data:image/svg+xml;charset=utf-8,' + encodeURIComponent(svg);
    event.currentTarget.download = shown.name + '.svg';
  });
});
document.documentElement.dataset.drawn = 'true';
