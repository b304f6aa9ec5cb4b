// For the type check only. Nothing here is sent to the browser.

type Player = import("./player.js").Player;

interface Window {
  Plotly: any;
  linregPlotly: Promise<any> | null;
  linregScenes: Record<string, HTMLDivElement>;
  linregPreferences: Record<string, any>;
}
