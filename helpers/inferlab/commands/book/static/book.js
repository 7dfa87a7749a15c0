// Replaces each still picture with sliders when it nears the screen. frames.py packs the data.
(() => {
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));

  async function load(src) {
    const script = add(document.head, "script", { src });
    await new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
    script.remove();
    const zipped = new Blob([Uint8Array.from(atob(script.packed), (c) => c.charCodeAt(0))]);
    return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  function createFigure({ layout, sliders, artists, panels, readouts }) {
    const box = Object.assign(document.createElement("div"), { className: "inferlab" });
    const rows = add(box, "div", { className: "inferlab-sliders" });
    // An input counts its slider's stops, so it can't rest where there is no frame.
    const controls = sliders.map(({ label, stops, texts }) => {
      const row = add(rows, "label", { className: "inferlab-slider" });
      add(row, "span", { className: "widget-label", textContent: label });
      const input = add(row, "input", { type: "range", max: stops.length - 1, oninput: show });
      const text = add(row, "span", { className: "widget-readout", ariaHidden: "true" });
      // As wide as its longest value, or the track would change length under the hand.
      text.style.width = `${Math.max(...stops.map((stop) => texts[stop].length))}ch`;
      return { input, text };
    });
    const paint = createView(add(box, "div", { className: "inferlab-view" }), layout, moveSliders);

    function moveSliders(position) {
      controls.forEach(({ input }, i) => (input.value = sliders[i].stops.indexOf(position[i])));
      show();
    }

    function show() {
      let frame = 0;
      const at = controls.map(({ input, text }, i) => {
        const { stops, texts } = sliders[i];
        frame = frame * stops.length + input.valueAsNumber;
        input.ariaValueText = text.textContent = texts[stops[input.value]];
        return stops[input.value];
      });
      const layers = panels.map((panel) => panel[frame].map((i) => artists[i]).join(""));
      paint({ at, layers, readout: readouts[frame] });
    }

    moveSliders(layout.start);
    return box;
  }

  async function enliven({ target, isIntersecting }) {
    if (!isIntersecting) return;
    observer.unobserve(target);
    try {
      const figure = createFigure(await load(target.dataset.frames));
      target.querySelector(":scope > div").replaceWith(figure);
    } catch (error) {
      add(target, "p", { textContent: "The sliders did not load. Reload the page to try again." });
      throw error;
    }
  }

  const observer = new IntersectionObserver((seen) => seen.forEach(enliven), { rootMargin: "300px" });
  document.querySelectorAll("[data-frames]").forEach((figure) => observer.observe(figure));

  // A formula or table that is too wide scrolls sideways, so the keyboard must reach it.
  const widths = new ResizeObserver((resized) => resized.forEach(({ target }) => {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }));
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    document.querySelectorAll("mjx-container, .output, pre").forEach((el) => widths.observe(el));
  });

  // Paper is white, whatever the screen's theme.
  addEventListener("beforeprint", () => {
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    dataset.theme = "light";
    addEventListener("afterprint", () => (dataset.theme = theme), { once: true });
  });
})();
