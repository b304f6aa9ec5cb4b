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
  // Where each axis and the origin go, so that a point takes a few products.
  const [a, b, c, origin] = [...scene.dataScale, 1].map((scale, axis) =>
    transform(camera.projection, transform(camera.view, transform(camera.model, [0, 0, 0, 0].with(axis, scale)))),
  );
  return (point) => {
    const part = (i) => a[i] * point[0] + b[i] * point[1] + c[i] * point[2] + origin[i], w = part(3);
    return [left + ((1 + part(0) / w) * width) / 2, top + ((1 - part(1) / w) * height) / 2, w];
  };
}

export function cameraOf(plot) {
  return sceneOf(plot)?.glplot ? sceneOf(plot).getCamera() : null;
}

// In the place of any earlier callback.
export function afterEachRender(plot, callback) {
  const glplot = sceneOf(plot)?.glplot;
  if (!glplot) return;
  glplot.ownOnrender ??= glplot.onrender;
  glplot.onrender = () => {
    glplot.ownOnrender();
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
