// One Plotly for the player and for every chart, loaded once a visit.

export function loadPlotly(path) {
  window.linregPlotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      window.linregPlotly = null;
      reject(new Error("The chart library did not load. Reload the page."));
    };
    script.src = path;
    document.head.append(script);
  });
  return window.linregPlotly;
}
