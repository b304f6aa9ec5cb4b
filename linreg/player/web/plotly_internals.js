// Everything that reads Plotly's private fields. Its public camera events lag the picture by up to 122 px.
// tests/browser/test_descent.py checks these against a real marker; requirements.txt caps the version.

function sceneOf(plot) {
  return plot._fullLayout?.scene?._scene;
}

function transform(matrix, vector) {
  return [0, 1, 2, 3].map((row) => vector.reduce((sum, value, column) => sum + matrix[4 * column + row] * value, 0));
}

// From a point of the 3D scene to [x, y, depth] in the plot's pixels; null until the scene is drawn.
export function projectorOf(plot) {
  const scene = sceneOf(plot), camera = scene?.glplot?.cameraParams;
  if (!camera) return null;
  // Not measured from the page, which would force a layout on every frame.
  const { left, top, width, height } = areaOf(plot);
  return (point) => {
    const scaled = [...scene.dataScale.map((scale, axis) => scale * point[axis]), 1];
    const [x, y, , w] = transform(camera.projection, transform(camera.view, transform(camera.model, scaled)));
    return [left + ((1 + x / w) * width) / 2, top + ((1 - y / w) * height) / 2, w];
  };
}

export function cameraOf(plot) {
  return sceneOf(plot)?.glplot ? sceneOf(plot).getCamera() : null;
}

export function afterEachRender(plot, callback) {
  const glplot = sceneOf(plot)?.glplot;
  if (!glplot || glplot.followed) return;
  const own = glplot.onrender;
  glplot.followed = true;
  glplot.onrender = () => {
    own?.();
    callback();
  };
}

export function releaseWebGL(plot, purge) {
  const context = sceneOf(plot)?.glplot?.gl;
  purge(plot);
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}

// The rectangle inside a plot's margins.
export function areaOf(plot) {
  const size = plot._fullLayout?._size;
  return size && { left: size.l, top: size.t, width: size.w, height: size.h };
}
