// Feeds the view from the kernel: the needed frame first, then those along the slider in hand.
const CALM_MS = 150; // look ahead only after this pause, so that a first step meets no queue
const PATIENCE_MS = 500;
const SLOW_SECONDS = 0.2; // a figure slower than this would hold up the others
const MOST_FRAMES = 600;

async function render({ model, el, host, signal }) {
  const setup = model.get("setup");
  const sliders = await Promise.all(setup.sliders.map((ref) => host.getModel(ref)));
  const here = () => sliders.map((slider) => slider.get("index"));
  const sliderElements = () =>
    [...(el.closest(".inferlab")?.querySelectorAll(".inferlab-slider") ?? [])];
  const view = Math.random(); // replies reach every view of this model
  const frames = new Map();
  let asked = {}, overtaken, slow, visible, settingSeveral, calmTimer, patienceTimer;

  const paint = createView(el, setup, (position) => {
    settingSeveral = true;
    sliders.forEach((slider, i) => (slider.set("index", position[i]), slider.save_changes()));
    settingSeveral = false;
    follow();
  });

  const markOutOfDate = () => el.classList.add("inferlab-waiting");

  function show(frame) {
    paint(frame);
    patienceTimer = clearTimeout(patienceTimer);
    el.classList.toggle("inferlab-waiting", false);
  }

  function ask(kind, positions) {
    asked[kind] = true;
    model.send({ view, kind, positions });
  }

  function follow() {
    if (settingSeveral) return;
    const frame = frames.get(String(here()));
    if (frame) {
      overtaken = true;
      show(frame);
      return calmTimer || lookAhead();
    }
    patienceTimer ??= setTimeout(markOutOfDate, PATIENCE_MS);
    whenCalm(lookAhead);
    if (asked.needed) return;
    overtaken = false;
    ask("needed", [here()]);
  }

  function whenCalm(action) {
    clearTimeout(calmTimer);
    calmTimer = setTimeout(() => ((calmTimer = undefined), action()), CALM_MS);
  }

  function slidersInHand() {
    const found = [":active", ":hover", ":focus-within"].map((state) =>
      sliderElements().findIndex((element) => element.matches(state)));
    return [...new Set(found)].filter((i) => i >= 0);
  }

  function lookAhead() {
    if (slow || asked.needed || asked.ahead) return;
    const at = here();
    const missing = slidersInHand().flatMap((i) =>
      [...sliders[i].get("_options_labels").keys()]
        .sort((a, b) => Math.abs(a - at[i]) - Math.abs(b - at[i]))
        .map((index) => at.with(i, index))
        .filter((position) => !frames.has(String(position))));
    if (missing.length) ask("ahead", missing.slice(0, 6));
  }

  model.on("msg:custom", (reply) => {
    const mine = reply.view === view;
    if (mine) asked[reply.kind] = false;
    if (reply.kind === "ahead" && !reply.frames.length) return; // a cell is running
    slow = reply.seconds > SLOW_SECONDS;
    if (reply.epoch === model.get("epoch")) {
      for (const frame of reply.frames) frames.set(String(frame.at), frame);
      while (frames.size > MOST_FRAMES) frames.delete(frames.keys().next().value);
      // In a drag the hand has moved on, yet the latest reply is better than a frozen picture.
      if (mine && reply.kind === "needed" && !overtaken && reply.frames[0]) show(reply.frames[0]);
    }
    if (mine) follow();
  });

  // A slow figure is only marked, since redrawing it after every cell would hold up the next.
  function catchUp() {
    if (!visible) return;
    if (slow && !frames.has(String(here()))) markOutOfDate();
    else whenCalm(follow);
  }

  model.on("change:epoch", () => {
    frames.clear();
    asked = {};
    catchUp();
  });

  const watcher = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    sliders.forEach((_, i) => describe(i));
    catchUp();
  });
  watcher.observe(el);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    clearTimeout(calmTimer);
  });

  // ipywidgets leaves its handles unnamed, and speaks their positions rather than their values.
  function describe(i) {
    const element = sliderElements()[i], texts = sliders[i].get("_options_labels");
    if (!element) return;
    Object.assign(element.querySelector(".noUi-handle"), {
      ariaLabel: sliders[i].get("description"),
      ariaValueText: texts[here()[i]],
    });
    // As wide as its longest value, or the track would change length under the hand.
    const longest = Math.max(...texts.map((text) => text.length));
    element.querySelector(".widget-readout").style.width = `${longest}ch`;
  }

  sliders.forEach((slider, i) => slider.on("change:index", () => {
    follow();
    queueMicrotask(() => describe(i));
  }));
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.closest?.(".inferlab-slider")?.parentElement.contains(el)) return;
      if (!calmTimer) whenCalm(follow);
    }, { signal });
  }

  paint(setup.first);
  if (String(here()) !== String(setup.first.at)) follow();
}

export default { render };
