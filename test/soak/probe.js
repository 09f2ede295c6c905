// Runs in the page before its own scripts. It counts live WebGL objects and looks for NaN.
{
  const gl = WebGL2RenderingContext.prototype;
  const live = new Set();
  const faults = new Set();

  const spy = (name, watch) => {
    const original = gl[name];
    gl[name] = function (...values) {
      const result = original.apply(this, values);
      watch(values, result);
      return result;
    };
  };

  for (const kind of [
    'Buffer',
    'Texture',
    'Program',
    'Shader',
    'Framebuffer',
    'Renderbuffer',
    'VertexArray',
  ]) {
    spy(`create${kind}`, (_, made) => live.add(made));
    spy(`delete${kind}`, ([gone]) => live.delete(gone));
  }

  // Filling pixels in software would take most of the time. Every upload and uniform still goes through.
  for (const name of ['drawArrays', 'drawElements']) gl[name] = gl[`${name}Instanced`] = () => {};
  addEventListener('DOMContentLoaded', () => (document.documentElement.style.opacity = '0'));

  // three uploads a mesh when it first comes into view, which would look like growth. So all of them are shown.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  __THREE_DEVTOOLS__.addEventListener('observe', ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (world, camera) => {
      const hidden = [];
      world.traverse((node) => {
        if (!node.visible) hidden.push(node);
        Object.assign(node, { visible: true, frustumCulled: false });
      });
      render(world, camera);
      for (const node of hidden) node.visible = false;
    };
  });

  const check = (value, where) => {
    if (typeof value === 'number') {
      if (!Number.isFinite(value)) faults.add(`${value} in ${where}`);
    } else if (ArrayBuffer.isView(value)) {
      if (value.includes(NaN)) faults.add(`NaN in ${where}`);
    } else if (Array.isArray(value) || value?.constructor === Object) {
      for (const key in value) check(value[key], `${where}.${key}`);
    }
  };

  // Every bone, particle and camera that is drawn passes through one of these. Not `bufferData`: a file's
  // interleaved bytes can read as NaN when they are not floats.
  for (const name of Object.keys(gl)) {
    if (/^(uniform.*fv?|bufferSubData|tex(Sub)?Image2D)$/.test(name))
      spy(name, (values) => check(values, name));
  }

  // Sounds run on the real clock, and each holds a listener until it ends.
  const sounding = new Set();
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const start = Reflect.get(prototype, 'start');
    prototype.start = function (...values) {
      sounding.add(this);
      this.addEventListener('ended', () => sounding.delete(this), { once: true });
      return start.apply(this, values);
    };
  }

  window.probe = {
    isSilent: () => sounding.size === 0,
    gpuObjects: () => live.size,
    faults() {
      const state = demo.read();
      // The lesson has no clock.
      check(state.event === 'lesson' ? { ...state, timeLeft: 0 } : state, 'demo.read()');
      const inspector = document.querySelector('three-animator-inspector')?.shadowRoot;
      const shown = [document.body, ...(inspector?.children ?? [])].map((part) => part.outerHTML).join('');
      const [nan] = /.{0,60}\bNaN.{0,20}/.exec(shown) ?? [];
      const alert = document.getElementById('alert').textContent;
      return [...faults, nan, alert].filter(Boolean);
    },
  };
}
