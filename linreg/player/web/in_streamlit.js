// The player as a Streamlit component. This is called again on every change of data or theme.

import { Player } from "./player.js";

const mounts = new WeakMap();

// Streamlit loads a Plotly of its own, so ours is caught as it arrives.
function loadPlotly(path) {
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

export default function render({ parentElement, data, setTriggerValue }) {
  if (!mounts.has(parentElement)) mounts.set(parentElement, {});
  const mount = Object.assign(mounts.get(parentElement), { data, setTriggerValue });
  loadPlotly(data.plotly).then(
    (Plotly) => {
      if (mounts.get(parentElement) !== mount) return;
      mount.player ??= new Player(parentElement, Plotly, (choice) => mount.setTriggerValue("choice", choice));
      mount.player.root.style.setProperty("--lr-page", `${mount.data.outside}px`);
      mount.player.load(mount.data);
    },
    (error) => parentElement.append(error.message),
  );
  return () => {
    mounts.delete(parentElement);
    mount.player?.destroy();
  };
}
